package grundy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"
)

// A Stop is why a search ended early. It is empty for one that finished.
type Stop string

// Whatever was found before a stop is still exact.
const (
	OutOfTime   Stop = "time limit"
	OutOfWork   Stop = "work limit"
	OutOfMemory Stop = "memory limit"
	TooLarge    Stop = "size limit"
	Interrupted Stop = "interrupted"
)

// An Option adjusts a search.
type Option func(*settings)

type settings struct {
	timeLimit time.Duration
	workLimit int64
	threads   int
}

// TimeLimit ends a search after d. Zero, the default, is no limit.
func TimeLimit(d time.Duration) Option { return func(s *settings) { s.timeLimit = d } }

// WorkLimit ends a search once it has looked at about n moves. Unlike a time
// limit, it gives the same answer in every run. Zero is no limit. The default
// is 20 million for a [Game] and for [Position.Reachable], and 200 million for
// a [Solver]. [Heaps] takes no notice of it.
func WorkLimit(n int64) Option { return func(s *settings) { s.workLimit = n } }

// Threads sets how many cores [Heaps] and [RandomMazes] use. Zero, the
// default, is all of them.
func Threads(n int) Option { return func(s *settings) { s.threads = n } }

const (
	gameWork   = 20_000_000
	solverWork = 200_000_000
	maxThreads = 1024
)

func newSettings(work int64, options []Option) (settings, error) {
	s := settings{workLimit: work}
	for _, set := range options {
		set(&s)
	}
	switch {
	case s.timeLimit < 0:
		return s, fmt.Errorf("the time limit cannot be negative (%v)", s.timeLimit)
	case s.workLimit < 0:
		return s, fmt.Errorf("the work limit cannot be negative (%d)", s.workLimit)
	case s.threads < 0 || s.threads > maxThreads:
		return s, fmt.Errorf("threads must be from 1 to %d, or 0 for all cores, not %d", maxThreads, s.threads)
	case s.threads == 0:
		s.threads = runtime.GOMAXPROCS(0)
	}
	return s, nil
}

// Progress is the state of a search at one moment.
type Progress struct {
	Seconds float64
	Done    int64
	Total   int64  // zero if it is not known
	Unit    string // "moves", "heaps" or "mazes"
}

func (p Progress) String() string {
	if p.Total > 0 {
		return fmt.Sprintf("%.0f s: %d of %d %s", p.Seconds, p.Done, p.Total, p.Unit)
	}
	return fmt.Sprintf("%.0f s: looked at %d %s", p.Seconds, p.Done, p.Unit)
}

type progressKey struct{}

// WithProgress returns a context in which every search calls report about ten
// times a second, from one goroutine at a time.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// A meter counts the work of one call and says when to stop. It reads the
// clock itself: in WebAssembly no timer fires while a search runs.
type meter struct {
	ctx             context.Context
	report          func(Progress)
	unit            string
	total           int64
	work, limit     int64
	nextLook        int64
	start, reported time.Time
	deadline        time.Time
	stopped         Stop
}

func newMeter(ctx context.Context, s settings) *meter {
	m := &meter{ctx: ctx, unit: "moves", limit: s.workLimit, start: time.Now()}
	m.report, _ = ctx.Value(progressKey{}).(func(Progress))
	m.reported = m.start
	m.deadline, _ = ctx.Deadline()
	if end := m.start.Add(s.timeLimit); s.timeLimit > 0 && (m.deadline.IsZero() || end.Before(m.deadline)) {
		m.deadline = end
	}
	if m.limit == 0 {
		m.limit = math.MaxInt64
	}
	return m
}

// share returns a silent meter with the same deadline, and a work limit of its own.
func (m *meter) share(work int64) *meter {
	one := newMeter(m.ctx, settings{workLimit: work})
	one.report, one.deadline = nil, m.deadline
	return one
}

// spend counts n moves and reports whether the search may go on.
func (m *meter) spend(n int) bool {
	m.work += int64(n)
	if m.work > m.limit {
		m.stop(OutOfWork)
	} else if m.work >= m.nextLook {
		m.nextLook = m.work + 4096
		m.look(m.work)
	}
	return m.stopped == ""
}

// look reports progress and whether the search may go on.
func (m *meter) look(done int64) bool {
	now := time.Now()
	switch err := m.ctx.Err(); {
	case errors.Is(err, context.Canceled):
		m.stop(Interrupted)
	case err != nil, !m.deadline.IsZero() && now.After(m.deadline):
		m.stop(OutOfTime)
	}
	if m.report != nil && now.Sub(m.reported) >= 100*time.Millisecond {
		m.reported = now
		m.report(Progress{m.seconds(), done, m.total, m.unit})
	}
	return m.stopped == ""
}

func (m *meter) stop(why Stop) {
	if m.stopped == "" {
		m.stopped = why
	}
}

func (m *meter) seconds() float64 { return time.Since(m.start).Seconds() }
