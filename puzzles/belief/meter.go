package belief

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

// DefaultWork is the work limit of a hunt that is given none.
const DefaultWork = 4_000_000_000

// An Option adjusts a hunt.
type Option func(*meter)

// WorkLimit ends a hunt after about n units of work, each a look at a room or
// a comparison of two sets. Unlike a time limit, it gives the same answer in
// every run. Zero is no limit.
func WorkLimit(n int64) Option { return func(m *meter) { m.workLimit = n } }

// TimeLimit ends a hunt after d. Zero, the default, is no limit.
func TimeLimit(d time.Duration) Option { return func(m *meter) { m.timeLimit = d } }

// Progress is the state of a hunt at one moment.
type Progress struct {
	Seconds   float64
	Searchers int // being tried now
	Round     int
	Work      int64
}

func (p Progress) String() string {
	return fmt.Sprintf("%.1f s · trying %s · round %d · %d million units of work",
		p.Seconds, count(p.Searchers, "searcher"), p.Round, p.Work/1e6)
}

type progressKey struct{}

// WithProgress returns a context in which every hunt calls report about ten
// times a second.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// A meter counts a hunt's work and says when to stop.
type meter struct {
	ctx       context.Context
	workLimit int64
	timeLimit time.Duration
	report    func(Progress)

	began, reported time.Time
	work, nextLook  int64
	stopped         string
}

func newMeter(ctx context.Context, options []Option) (*meter, error) {
	m := &meter{ctx: ctx, workLimit: DefaultWork, began: time.Now()}
	m.report, _ = ctx.Value(progressKey{}).(func(Progress))
	for _, set := range options {
		set(m)
	}
	switch {
	case m.workLimit < 0:
		return nil, fmt.Errorf("the work limit cannot be negative (%d)", m.workLimit)
	case m.timeLimit < 0:
		return nil, fmt.Errorf("the time limit cannot be negative (%v)", m.timeLimit)
	case m.workLimit == 0:
		m.workLimit = math.MaxInt64
	}
	return m, nil
}

// shareForGuesses returns the work at which guessing must give way to proof.
func (m *meter) shareForGuesses() int64 { return m.work + min(m.workLimit, DefaultWork)/8 }

// running reports whether the hunt may go on.
func (m *meter) running(searchers, round int) bool {
	if m.work >= m.nextLook && m.stopped == "" {
		m.look(searchers, round)
	}
	return m.stopped == ""
}

func (m *meter) look(searchers, round int) {
	m.nextLook = min(m.work+1<<18, m.workLimit)
	now := time.Now()
	switch err := m.ctx.Err(); {
	case errors.Is(err, context.DeadlineExceeded), m.timeLimit > 0 && now.Sub(m.began) >= m.timeLimit:
		m.stopped = "time limit"
	case err != nil:
		m.stopped = "interrupted"
	case m.work >= m.workLimit:
		m.stopped = "work limit"
	case m.report != nil && now.Sub(m.reported) >= 100*time.Millisecond:
		m.reported = now
		m.report(Progress{now.Sub(m.began).Seconds(), searchers, round, m.work})
	}
}
