package interdict

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// A choice closes element e (e itself) or keeps it open (^e).
type choice int32

// A branch is a part of the tree that is still to be searched: all plans that
// agree with a series of choices. The nil branch is the whole tree.
type branch struct {
	before *branch
	choice choice
}

func (b *branch) choices() []choice {
	var all []choice
	for ; b != nil; b = b.before {
		all = append(all, b.choice)
	}
	slices.Reverse(all)
	return all
}

// An incumbent is the best plan so far, shared by all threads.
type incumbent struct {
	bits     atomic.Uint64 // of the length, read at every node without the lock
	mu       sync.Mutex
	closed   []int32
	improved func(length float64) // may be nil
}

func newIncumbent(length float64, closed []int32) *incumbent {
	in := &incumbent{closed: slices.Clone(closed)}
	in.bits.Store(math.Float64bits(length))
	return in
}

func (in *incumbent) length() float64 { return math.Float64frombits(in.bits.Load()) }

func (in *incumbent) plan() []int32 {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.closed)
}

func (in *incumbent) offer(length float64, closed []int32) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if length <= in.length() {
		return
	}
	in.closed = append(in.closed[:0], closed...)
	in.bits.Store(math.Float64bits(length))
	if in.improved != nil {
		in.improved(length)
	}
}

// A search is one branch-and-bound tree, for mazes and networks alike. It can
// be run, halted and run on: what is not yet searched waits in open.
type search struct {
	budget  float64
	costs   []float64 // by element; nil if each costs 1
	goal    float64   // halt once a plan is this long
	best    *incumbent
	meter   *meter
	workers []*worker

	call atomic.Int32 // read at every node
	mu   sync.Mutex
	wake sync.Cond
	open []*branch
	busy int
}

// What the search wants of its busy workers.
const (
	carryOn = iota
	share   // no branch is left for the next worker who runs out
	halt
)

// newSearch returns a search with a worker for each terrain.
func newSearch(terrains []terrain, budget float64, best *incumbent, meter *meter) *search {
	s := &search{budget: budget, goal: math.Inf(1), best: best, meter: meter, open: []*branch{nil}}
	s.wake.L = &s.mu
	for _, t := range terrains {
		s.workers = append(s.workers, &worker{search: s, terrain: t})
	}
	return s
}

func (s *search) cost(e int32) float64 {
	if s.costs == nil {
		return 1
	}
	return s.costs[e]
}

// run searches until the tree is closed, which it reports, or until the
// context ends, the goal is met or about that many more nodes are visited.
func (s *search) run(ctx context.Context, nodes int64) (closed bool) {
	s.call.Store(carryOn)
	if ctx.Err() != nil || nodes <= 0 {
		return len(s.open) == 0
	}
	halted := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() { s.halt(); close(halted) })
	until := s.meter.nodes.Load()
	until += min(nodes, math.MaxInt64-until)
	grain := min(1+nodes/64, 256)
	var others sync.WaitGroup
	for _, w := range s.workers[1:] {
		others.Go(func() { w.work(until, grain) })
	}
	s.workers[0].work(until, grain)
	others.Wait()
	if !cancel() {
		<-halted
	}
	return len(s.open) == 0
}

func (s *search) halt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.call.Store(halt)
	s.wake.Broadcast()
}

// take waits for a branch to search. It fails once there will be none.
func (s *search) take() (*branch, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.call.Load() != halt {
		if last := len(s.open) - 1; last >= 0 {
			b := s.open[last]
			s.open = s.open[:last]
			s.busy++
			// A branch is kept in stock, as waking a thread takes hundreds of nodes.
			if last == 0 && len(s.workers) > 1 {
				s.call.Store(share)
			}
			return b, true
		}
		if s.busy == 0 {
			break
		}
		s.call.Store(share)
		s.wake.Wait()
	}
	return nil, false
}

func (s *search) finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.busy--; s.busy == 0 {
		s.wake.Broadcast()
	}
}

func (s *search) give(b *branch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(s.open, b)
	s.call.CompareAndSwap(share, carryOn)
	s.wake.Signal()
}
