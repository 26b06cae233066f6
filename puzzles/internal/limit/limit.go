// Package limit holds what every search needs in order to stop: the limits
// that a caller sets, and a clock that watches the time and the context.
package limit

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"
)

// The reasons to stop, as results and their JSON spell them.
const (
	OutOfTime   = "time limit"
	OutOfWork   = "work limit"
	OutOfMemory = "memory limit"
	Interrupted = "interrupted"
)

const maxThreads = 1024

// Limits are those of one call. Zero is no limit.
type Limits struct {
	Time    time.Duration
	Work    int64
	Threads int
}

// Check refuses limits that make no sense, and turns zero threads into all cores.
func (l *Limits) Check() error {
	switch {
	case l.Time < 0:
		return fmt.Errorf("the time limit cannot be negative (%v)", l.Time)
	case l.Work < 0:
		return fmt.Errorf("the work limit cannot be negative (%d)", l.Work)
	case l.Threads < 0 || l.Threads > maxThreads:
		return fmt.Errorf("threads must be from 1 to %d, or 0 for all cores, not %d", maxThreads, l.Threads)
	case l.Threads == 0:
		l.Threads = runtime.GOMAXPROCS(0)
	}
	return nil
}

// A Clock times one call. It reads the time itself, even for the context's
// deadline, because in WebAssembly no timer fires while a search runs.
type Clock struct {
	ctx                       context.Context
	start, deadline, reported time.Time
}

// Start returns a clock that runs out after d, unless that is zero, or with ctx.
func Start(ctx context.Context, d time.Duration) Clock {
	now := time.Now()
	c := Clock{ctx: ctx, start: now, reported: now}
	c.deadline, _ = ctx.Deadline()
	if end := now.Add(d); d > 0 && (c.deadline.IsZero() || end.Before(c.deadline)) {
		c.deadline = end
	}
	return c
}

// Fork returns a clock with the same deadline. Other goroutines may call it
// while c is in use.
func (c *Clock) Fork() Clock {
	fork := Start(c.ctx, 0)
	fork.deadline = c.deadline
	return fork
}

// Stopped returns [Interrupted] or [OutOfTime], or "" if the call may go on.
func (c *Clock) Stopped() string {
	switch err := c.ctx.Err(); {
	case errors.Is(err, context.Canceled):
		return Interrupted
	case err != nil, !c.deadline.IsZero() && !time.Now().Before(c.deadline):
		return OutOfTime
	}
	return ""
}

// ReportDue is true at most ten times a second.
func (c *Clock) ReportDue() bool {
	if time.Since(c.reported) < 100*time.Millisecond {
		return false
	}
	c.reported = time.Now()
	return true
}

// Seconds returns the time since the start.
func (c *Clock) Seconds() float64 { return time.Since(c.start).Seconds() }
