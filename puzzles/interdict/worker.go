package interdict

import "slices"

// A worker walks the tree depth first on one thread. Its stacks grow to the
// depth of the tree and are then reused, so a node allocates nothing.
type worker struct {
	search  *search
	terrain terrain
	scribe  *scribe // nil unless a proof is being written

	trail  []choice // from the root to this node
	closed []int32  // the closed elements of the trail
	needs  []int32  // the need of each node on the trail, end to end
	forks  []fork

	until         int64 // halt when the meter shows this many nodes
	grain         int64 // nodes between reports, so threads do not fight over the meter
	nodes, routes int64 // nodes not yet on the meter; routes already on it
	_             [64]byte
}

// A fork is a node whose need is being worked through.
type fork struct {
	at   int  // trail[at] closes the element now being tried
	more bool // other elements are still to be tried, and by this worker
}

func (w *worker) work(until, grain int64) {
	if w.trail == nil {
		w.trail, w.needs, w.forks = make([]choice, 0, 128), make([]int32, 0, 128), make([]fork, 0, 16)
	}
	w.until, w.grain, w.routes = until, grain, w.terrain.routes()
	for {
		b, ok := w.search.take()
		if !ok {
			return
		}
		w.visit(b)
		w.search.finish()
	}
}

// visit searches a branch, as one chunk of the proof.
func (w *worker) visit(b *branch) {
	left := w.enter(b)
	if w.scribe != nil {
		w.scribe.begin(w.trail)
	}
	w.explore(left)
	if w.scribe != nil && w.scribe.end() != nil {
		w.search.halt()
	}
	w.undo(0)
	w.report()
}

// enter makes the choices of a branch, and returns the budget that they leave.
func (w *worker) enter(b *branch) (left float64) {
	left = w.search.budget
	for _, c := range b.choices() {
		if w.choose(c); c >= 0 {
			left -= w.search.cost(int32(c))
		}
	}
	return left
}

func (w *worker) choose(c choice) {
	w.trail = append(w.trail, c)
	if c < 0 {
		w.terrain.keep(int32(^c))
		return
	}
	w.closed = append(w.closed, int32(c))
	w.terrain.close(int32(c))
}

// undo takes back choices until that many are left.
func (w *worker) undo(length int) {
	for i := len(w.trail) - 1; i >= length; i-- {
		if c := w.trail[i]; c < 0 {
			w.terrain.release(int32(^c))
		} else {
			w.closed = w.closed[:len(w.closed)-1]
			w.terrain.reopen(int32(c))
		}
	}
	w.trail = w.trail[:length]
}

// explore searches every plan that extends the trail. Any better plan closes
// an element of the node's need: it tries each in turn, and keeps it open
// afterwards so that no plan is met twice.
func (w *worker) explore(left float64) {
	s := w.search
	call, scribe := s.call.Load(), w.scribe
	if scribe != nil && len(scribe.chunk) > scribe.full {
		call = halt
	}
	if call != carryOn && w.answer(call) {
		if scribe != nil {
			scribe.elsewhere()
		}
		return
	}
	if w.nodes++; w.nodes >= w.grain {
		w.report()
	}
	base, start, depth := len(w.needs), len(w.trail), len(w.forks)
	best := s.best.length()
	var length float64
	length, w.needs = w.terrain.examine(left, best, w.needs)
	if length > best {
		if s.best.offer(length, w.closed); length >= s.goal {
			s.halt()
		}
	}
	var mark bookmark
	if scribe != nil {
		mark = scribe.open()
	}
	w.forks = append(w.forks, fork{})
	next := base
	for next < len(w.needs) {
		e, at := w.needs[next], len(w.trail)
		next++
		w.forks[depth] = fork{at, next < len(w.needs)}
		if scribe != nil {
			scribe.try(e)
		}
		if cost := s.cost(e); cost <= left {
			w.choose(choice(e))
			w.explore(left - cost)
			w.undo(at)
		}
		if !w.forks[depth].more {
			break
		}
		w.choose(^choice(e))
	}
	if scribe != nil {
		scribe.shut(mark, next == len(w.needs))
	}
	w.undo(start)
	w.needs, w.forks = w.needs[:base], w.forks[:depth]
}

// answer hands work back to the search: the rest of the topmost fork to share,
// or all of it to halt. It reports whether this node went too.
func (w *worker) answer(call int32) bool {
	if call == share && !slices.ContainsFunc(w.forks, func(f fork) bool { return f.more }) {
		return false
	}
	var here *branch
	forks := w.forks
	for at, c := range w.trail {
		if len(forks) > 0 && forks[0].at == at {
			if forks[0].more {
				forks[0].more = false
				if w.search.give(&branch{here, ^c}); call == share {
					return false
				}
			}
			forks = forks[1:]
		}
		here = &branch{here, c}
	}
	w.search.give(here)
	return true
}

func (w *worker) report() {
	m, routes := w.search.meter, w.terrain.routes()
	m.routes.Add(routes - w.routes)
	if m.nodes.Add(w.nodes) >= w.until {
		w.search.halt()
	}
	w.nodes, w.routes = 0, routes
}
