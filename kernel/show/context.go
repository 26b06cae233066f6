package show

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
)

var (
	errStopped      = errors.New("stopped: this is the best answer so far")
	errStoppedEarly = errors.New("stopped before there was an answer")
)

func isCancelled(err error) bool { return errors.Is(err, context.Canceled) }

// Context returns the context for a long call. The stop button, or Ctrl-C
// outside a notebook, cancels it. In a notebook, a call that takes over half a
// second shows a progress line until its result is shown.
func Context() context.Context {
	ctx := cell.context()
	for _, watch := range watchers {
		ctx = watch(ctx)
	}
	return ctx
}

// watchers make each package's long calls report to the progress line. Files
// add theirs from init.
var watchers = []func(context.Context) context.Context{
	func(ctx context.Context) context.Context {
		return interdict.WithProgress(ctx, func(p interdict.Progress) { Progress("%s", board.Progress(p)) })
	},
}

// Progress sets the cell's progress line, which goes when a result is shown.
// It is cheap to call often: the line appears after half a second and changes
// at most five times a second. Outside a notebook it does nothing.
func Progress(format string, args ...any) {
	if !inNotebook {
		return
	}
	cell.Lock()
	defer cell.Unlock()
	now := time.Now()
	if cell.due.IsZero() {
		cell.due = now.Add(progressDelay)
	}
	if now.Before(cell.due) {
		return
	}
	if cell.line == "" {
		cell.line = gonbui.UniqueId()
	}
	cell.due = now.Add(200 * time.Millisecond)
	update(cell.line, paragraph(fmt.Sprintf(format, args...)))
}

var progressDelay = 500 * time.Millisecond

// cell is the state of the running cell, which GoNB makes a program of its own.
var cell = new(cellState)

type cellState struct {
	sync.Mutex
	ctx  context.Context
	line string    // display id of the progress line, if one shows
	due  time.Time // of its next change
}

func (c *cellState) context() context.Context {
	c.Lock()
	defer c.Unlock()
	if c.ctx == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		context.AfterFunc(ctx, stop) // a second interrupt ends the program
		c.ctx = ctx
	}
	return c.ctx
}

// settle clears the progress line and reports whether the cell was stopped.
func (c *cellState) settle() (stopped bool) {
	c.Lock()
	defer c.Unlock()
	if c.line != "" {
		update(c.line, view{html: "<span></span>"})
	}
	c.line, c.due = "", time.Time{}
	return c.ctx != nil && c.ctx.Err() != nil
}
