package knowledge

import (
	"context"
	"math/bits"
	"slices"
	"sync"
)

// A set has one bit for each world of a puzzle. None changes once it is shared.
type set []uint64

func newSet(worlds int) set { return make(set, (worlds+63)/64) }

func (s set) has(world int) bool { return s[world>>6]>>(world&63)&1 != 0 }
func (s set) add(world int)      { s[world>>6] |= 1 << (world & 63) }

func (s set) size() int {
	n := 0
	for _, w := range s {
		n += bits.OnesCount64(w)
	}
	return n
}

// all yields the worlds in order.
func (s set) all(yield func(world int) bool) {
	for i, w := range s {
		for ; w != 0; w &= w - 1 {
			if !yield(i<<6 + bits.TrailingZeros64(w)) {
				return
			}
		}
	}
}

func (s set) and(t set) set { return s.combine(t, func(a, b uint64) uint64 { return a & b }) }
func (s set) or(t set) set  { return s.combine(t, func(a, b uint64) uint64 { return a | b }) }
func (s set) less(t set) set {
	return s.combine(t, func(a, b uint64) uint64 { return a &^ b })
}

func (s set) combine(t set, op func(a, b uint64) uint64) set {
	result := make(set, len(s))
	for i := range s {
		result[i] = op(s[i], t[i])
	}
	return result
}

// A partition numbers the classes of worlds that look alike. Some of the
// numbers below classes may be unused.
type partition struct {
	of      []int32
	classes int
}

func partitionBy[W any, V comparable](worlds []W, view func(W) V) partition {
	if number, ok := any(view).(func(W) int); ok {
		if p, ok := partitionByNumber(worlds, number); ok {
			return p
		}
	}
	p := partition{of: make([]int32, len(worlds))}
	classes := map[V]int32{}
	for i, w := range worlds {
		v := view(w)
		class, known := classes[v]
		if !known {
			class, classes[v] = int32(p.classes), int32(p.classes)
			p.classes++
		}
		p.of[i] = class
	}
	return p
}

// partitionByNumber lets small numbers stand for themselves, which spares a
// hash table and keeps their order.
func partitionByNumber[W any](worlds []W, view func(W) int) (_ partition, ok bool) {
	p := partition{of: make([]int32, len(worlds))}
	for i, w := range worlds {
		v := view(w)
		if v < 0 || v > 4*len(worlds)+4096 {
			return p, false
		}
		p.of[i], p.classes = int32(v), max(p.classes, v+1)
	}
	return p, true
}

// A universe holds a puzzle's worlds, and what no announcement changes.
type universe[W any] struct {
	worlds []W
	start  set // all of them

	mu    sync.Mutex // held while a claim is judged
	facts map[*formula[W]]set
	views map[*sight[W]]partition
}

func (u *universe[W]) partition(s *sight[W]) partition {
	p, known := u.views[s]
	if !known {
		p = s.divide(u.worlds)
		u.views[s] = p
	}
	return p
}

// A moment judges claims between one announcement and the next.
type moment[W any] struct {
	*universe[W]
	ctx    context.Context
	left   set
	judged map[*formula[W]]set // so that a claim used twice costs once

	marks, otherMarks marks
}

func (u *universe[W]) moment(ctx context.Context, left set) *moment[W] {
	return &moment[W]{universe: u, ctx: ctx, left: left, judged: map[*formula[W]]set{}}
}

// where returns the worlds left in which a claim holds. Once the context has
// ended, the answer means nothing.
func (m *moment[W]) where(c Claim[W]) set {
	if c.empty() || m.ctx.Err() != nil {
		return newSet(len(m.worlds))
	}
	holds, known := m.judged[c.formula]
	if !known {
		holds = c.judge(m)
		m.judged[c.formula] = holds
	}
	return holds
}

// marks has a byte for each class of a partition.
type marks []uint8

// fresh returns a zero for each class. They last until the next call.
func (m *marks) fresh(p partition) marks {
	*m = slices.Grow((*m)[:0], p.classes)[:p.classes]
	clear(*m)
	return *m
}

// alike returns the worlds of among that look like some world of examples.
func (m *moment[W]) alike(p partition, among, examples set) set {
	return m.marks.alike(p, among, examples)
}

// unanimous returns the worlds left whose class lies all inside holds, or all outside.
func (m *moment[W]) unanimous(p partition, holds set) set {
	fails := m.left.less(holds)
	var sureItFails set
	var other sync.WaitGroup
	other.Go(func() { sureItFails = fails.less(m.otherMarks.alike(p, fails, holds)) })
	sureItHolds := holds.less(m.alike(p, holds, fails))
	other.Wait()
	return sureItHolds.or(sureItFails)
}

func (m *marks) alike(p partition, among, examples set) set {
	marks := m.fresh(p)
	for world := range examples.all {
		marks[p.of[world]] = 1
	}
	alike := make(set, len(among))
	for i, w := range among {
		classes, found := p.of[i<<6:], uint64(0)
		for ; w != 0; w &= w - 1 {
			bit := bits.TrailingZeros64(w) & 63
			found |= uint64(marks[classes[bit]]) << bit
		}
		alike[i] = found
	}
	return alike
}
