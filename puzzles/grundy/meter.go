package grundy

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/limit"
	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/words"
)

// Progress is the state of a search at one moment.
type Progress struct {
	Seconds float64
	Done    int64
	Total   int64  // zero if it is not known
	Unit    string // "moves", "heaps" or "mazes"
}

func (p Progress) String() string {
	if p.Total > 0 {
		return fmt.Sprintf("%.0f s: %s of %s %s", p.Seconds, words.Number(p.Done), words.Number(p.Total), p.Unit)
	}
	return fmt.Sprintf("%.0f s: looked at %s %s", p.Seconds, words.Number(p.Done), p.Unit)
}

type progressKey struct{}

// WithProgress returns a context in which every search calls report about ten
// times a second, from one goroutine at a time.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// A meter counts the work of one call and says when to stop.
type meter struct {
	clock       limit.Clock
	report      func(Progress)
	unit        string
	total       int64
	work, limit int64
	nextLook    int64
	stopped     Stop
}

func newMeter(ctx context.Context, s settings) *meter {
	m := &meter{clock: limit.Start(ctx, s.Time), unit: "moves", limit: cmp.Or(s.Work, math.MaxInt64)}
	m.report, _ = ctx.Value(progressKey{}).(func(Progress))
	return m
}

// share returns a silent meter with the same deadline, and a work limit of its own.
func (m *meter) share(work int64) *meter {
	return &meter{clock: m.clock.Fork(), limit: cmp.Or(work, math.MaxInt64)}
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
	m.stop(Stop(m.clock.Stopped()))
	if m.report != nil && m.clock.ReportDue() {
		m.report(Progress{m.seconds(), done, m.total, m.unit})
	}
	return m.stopped == ""
}

func (m *meter) stop(why Stop) {
	if m.stopped == "" {
		m.stopped = why
	}
}

func (m *meter) seconds() float64 { return m.clock.Seconds() }
