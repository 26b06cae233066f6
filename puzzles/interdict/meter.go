package interdict

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A meter watches one call of a solver: it counts the work, holds it to the
// limits and reports progress.
type meter struct {
	settings
	began                 time.Time
	nodes, routes, trials atomic.Int64

	mu      sync.Mutex
	state   Progress
	history []Progress
}

const progressInterval = 100 * time.Millisecond

// startMeter starts the clock. The context that it returns ends at the time
// limit. Call stop when the solver is done.
func startMeter(ctx context.Context, options []Option) (_ context.Context, m *meter, stop func(), err error) {
	m = &meter{began: time.Now()}
	if m.settings, err = newSettings(ctx, options); err != nil {
		return nil, nil, nil, err
	}
	var cancel context.CancelFunc
	if m.timeLimit > 0 {
		ctx, cancel = context.WithTimeout(ctx, m.timeLimit)
	} else {
		ctx, cancel = context.WithCancel(ctx)
	}
	var reporter sync.WaitGroup
	if m.progress != nil {
		reporter.Go(func() {
			for tick := time.Tick(progressInterval); ; {
				select {
				case <-ctx.Done():
					return
				case <-tick:
					m.progress(m.note(func(*Progress) {}))
				}
			}
		})
	}
	return ctx, m, func() { cancel(); reporter.Wait() }, nil
}

// note changes the reported state, and adds it to the history if the length
// or the bound moved.
func (m *meter) note(change func(*Progress)) Progress {
	m.mu.Lock()
	defer m.mu.Unlock()
	was := m.state
	change(&m.state)
	m.state.Seconds, m.state.Nodes, m.state.Trials = time.Since(m.began).Seconds(), m.nodes.Load(), m.trials.Load()
	if m.state.Length != was.Length || m.state.Bound != was.Bound {
		m.history = append(m.history, m.state)
	}
	return m.state
}

// ending notes the final bound, and returns the history up to this moment.
func (m *meter) ending(bound float64) []Progress {
	now := m.note(func(p *Progress) { p.Bound = bound })
	if n := len(m.history); n > 0 && m.history[n-1] == now {
		return m.history
	}
	return append(slices.Clip(m.history), now)
}

// workLeft is how many more nodes and trials the work limit allows.
func (m *meter) workLeft() int64 {
	if m.workLimit == 0 {
		return math.MaxInt64
	}
	return m.workLimit - m.nodes.Load() - m.trials.Load()
}

// stopped says why the solver must stop, or is empty if it may go on.
func (m *meter) stopped(ctx context.Context) Stop {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return OutOfTime
	case ctx.Err() != nil:
		return Interrupted
	case m.workLeft() <= 0:
		return OutOfWork
	}
	return ""
}

func (m *meter) effort() Effort {
	return Effort{m.nodes.Load(), m.routes.Load(), m.trials.Load(), time.Since(m.began).Seconds()}
}
