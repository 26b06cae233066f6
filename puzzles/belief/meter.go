package belief

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/limit"
	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/words"
)

// DefaultWork is the work limit of a hunt that is given none.
const DefaultWork = 4_000_000_000

// An Option adjusts a hunt.
type Option func(*meter)

// WorkLimit ends a hunt after about n units of work, each a look at a room or
// a comparison of two sets. Unlike a time limit, it gives the same answer in
// every run. Zero is no limit.
func WorkLimit(n int64) Option { return func(m *meter) { m.limits.Work = n } }

// TimeLimit ends a hunt after d. Zero, the default, is no limit.
func TimeLimit(d time.Duration) Option { return func(m *meter) { m.limits.Time = d } }

// Progress is the state of a hunt at one moment.
type Progress struct {
	Seconds   float64
	Searchers int // being tried now
	Round     int
	Work      int64
}

func (p Progress) String() string {
	return fmt.Sprintf("%.1f s · trying %s · round %d · %d million units of work",
		p.Seconds, words.Count(p.Searchers, "searcher"), p.Round, p.Work/1e6)
}

type progressKey struct{}

// WithProgress returns a context in which every hunt calls report about ten
// times a second.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// A meter counts a hunt's work and says when to stop.
type meter struct {
	limits limit.Limits
	clock  limit.Clock
	report func(Progress)

	work, nextLook int64
	stopped        string
}

func newMeter(ctx context.Context, options []Option) (*meter, error) {
	m := &meter{limits: limit.Limits{Work: DefaultWork}}
	m.report, _ = ctx.Value(progressKey{}).(func(Progress))
	for _, set := range options {
		set(m)
	}
	m.limits.Work, m.clock = cmp.Or(m.limits.Work, math.MaxInt64), limit.Start(ctx, m.limits.Time)
	return m, m.limits.Check()
}

// shareForGuesses returns the work at which guessing must give way to proof.
func (m *meter) shareForGuesses() int64 { return m.work + min(m.limits.Work, DefaultWork)/8 }

// running reports whether the hunt may go on.
func (m *meter) running(searchers, round int) bool {
	if m.work >= m.nextLook && m.stopped == "" {
		m.look(searchers, round)
	}
	return m.stopped == ""
}

func (m *meter) look(searchers, round int) {
	m.nextLook = min(m.work+1<<18, m.limits.Work)
	switch m.stopped = m.clock.Stopped(); {
	case m.stopped != "":
	case m.work >= m.limits.Work:
		m.stopped = limit.OutOfWork
	case m.report != nil && m.clock.ReportDue():
		m.report(Progress{m.clock.Seconds(), searchers, round, m.work})
	}
}
