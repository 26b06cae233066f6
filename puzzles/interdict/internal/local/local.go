// Package local finds good plans where proof is out of reach, by annealing: it
// moves walls at random, keeps every move that lengthens the walk, and keeps
// ever fewer of those that shorten it.
package local

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Config says what to search for, and for how long. With neither Trials nor
// a Deadline, the search lasts as long as its context.
type Config struct {
	Budget, Threads int
	Seed            uint64
	Start           []int32       // a legal plan to beat, as tiles by maze.Index
	Trials          int64         // stop after scoring about this many plans in all
	Deadline        time.Time     // the search is paced to end here
	Tried           *atomic.Int64 // if not nil, grows with each batch of trials

	// Found receives each plan that is better than Start and all before it. It
	// is called from any thread, one at a time, and must copy what it keeps.
	Found func(length int, walls []int32)
}

// Improve searches for plans better than c.Start. With one thread and no
// deadline, the same Config gives the same plans.
func Improve(ctx context.Context, m *maze.Maze, c Config) {
	if c.Budget <= 0 {
		return
	}
	if !c.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, c.Deadline)
		defer cancel()
	}
	c.Threads = max(c.Threads, 1)
	if c.Trials > 0 {
		c.Threads = int(min(int64(c.Threads), 1+c.Trials/trialsPerThread))
	}
	best := &record{found: c.Found}
	var wg sync.WaitGroup
	for thread := 1; thread < c.Threads; thread++ {
		wg.Go(func() { search(ctx, m, &c, best, thread) })
	}
	search(ctx, m, &c, best, 0)
	wg.Wait()
}

// trialsPerThread is the least work that is worth a thread.
const trialsPerThread = 2000

// A record is the best plan of all threads.
type record struct {
	length atomic.Int64
	mu     sync.Mutex
	found  func(length int, walls []int32)
}

// offer reports a plan if it is the best. Nil walls raise the bar in silence.
func (r *record) offer(length int, walls []int32) {
	if int64(length) <= r.length.Load() {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if int64(length) > r.length.Load() {
		r.length.Store(int64(length))
		if walls != nil && r.found != nil {
			r.found(length, walls)
		}
	}
}

// A pace counts one thread's trials, and knows how many it has left.
type pace struct {
	ctx             context.Context
	began, deadline time.Time
	tried           *atomic.Int64

	trials, limit int64
	counted       int64 // trials that tried knows of
	batch         int64 // trials between looks at the context
	ended         bool
}

func newPace(ctx context.Context, c *Config, tiles int) pace {
	p := pace{
		ctx: ctx, began: time.Now(), deadline: c.Deadline, tried: c.Tried,
		limit: math.MaxInt64, batch: int64(max(1, min(256, 1<<14/tiles))), ended: ctx.Err() != nil,
	}
	if c.Trials > 0 {
		p.limit = c.Trials / int64(c.Threads)
	}
	return p
}

// over reports whether the search must stop.
func (p *pace) over() bool {
	if p.trials-p.counted >= p.batch {
		p.count()
		p.ended = p.ctx.Err() != nil
	}
	return p.ended || p.trials >= p.limit
}

func (p *pace) count() {
	if p.tried != nil {
		p.tried.Add(p.trials - p.counted)
	}
	p.counted = p.trials
}

// left estimates the trials to come, from the speed so far.
func (p *pace) left() float64 {
	left := float64(p.limit - p.trials)
	if !p.deadline.IsZero() {
		now := time.Now()
		left = min(left, float64(p.trials+1)*p.deadline.Sub(now).Seconds()/(now.Sub(p.began).Seconds()+1e-6))
	}
	return max(left, 0)
}
