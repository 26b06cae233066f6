package walker

import (
	"context"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// queue is the guide for boards of any size: a breadth-first search, tile by
// tile, from the goal until it meets the hero. Its cells are the tiles inside
// a frame of rock.
type queue struct {
	*board
	ctx     context.Context
	stride  int32
	mark    []int32 // by cell: its distance plus one, or one of the values below
	seen    []int32 // cells in the order of their distances
	crossed []int32 // ice whose mark has changed
	sliding []slider
}

// Marks of cells that have no distance. Ice is crossed once along each axis.
const (
	unseen   = 0
	source   = -1
	blocked  = -2
	freshIce = -4 // each axis that has been crossed takes away its bit
	acrossV  = 1
	acrossH  = 2
)

// A slider is a search that is on ice, and can only go on.
type slider struct{ cell, step int32 }

func newQueue(ctx context.Context, b *board) *queue {
	q := &queue{board: b, ctx: ctx, stride: int32(b.cols + 1), mark: make([]int32, (b.rows+2)*(b.cols+1))}
	for col := range b.cols {
		q.mark[col], q.mark[(b.rows+1)*(b.cols+1)+col] = blocked, blocked
	}
	q.mark[b.cols] = blocked
	for row := range b.rows {
		if ctx.Err() != nil {
			break // and no search will start
		}
		marks := q.mark[(row+1)*(b.cols+1):]
		marks[b.cols] = blocked
		for col, kind := range b.kind[row*b.cols:][:b.cols] {
			switch kind {
			case maze.Rock:
				marks[col] = blocked
			case maze.Ice:
				marks[col] = freshIce
			}
		}
	}
	q.seen = make([]int32, 0, len(b.kind))
	return q
}

func (q *queue) cell(tile int32) int32 { return tile + tile/int32(q.cols) + q.stride }

func (q *queue) set(tiles []int32, mark int32) {
	for _, tile := range tiles {
		q.mark[q.cell(tile)] = mark
	}
}

func (q *queue) flip(tile int32) {
	if c := q.cell(tile); q.mark[c] == blocked {
		q.mark[c] = unseen
	} else {
		q.mark[c] = blocked
	}
}

func (q *queue) survey()                      {}
func (q *queue) mayJump(bearing, uint64) bool { return true }

// forget wipes the last search, but not the walls that have come since.
func (q *queue) forget() {
	for _, c := range q.seen {
		q.mark[c] = min(q.mark[c], unseen)
	}
	for _, c := range q.crossed {
		q.mark[c] = freshIce
	}
	q.seen, q.crossed, q.sliding = q.seen[:0], q.crossed[:0], q.sliding[:0]
}

func (q *queue) nearest(leg int32, from []int32) (bearing, bool) {
	if q.ctx.Err() != nil {
		return bearing{}, false
	}
	q.forget()
	l := &q.legs[leg]
	q.set(q.barred[l.hero], blocked)
	q.set(from, source)
	q.set(l.goal, 1)
	for _, tile := range l.goal {
		q.seen = append(q.seen, q.cell(tile))
	}
	q.flood()
	q.set(q.barred[l.hero], unseen)
	b := bearing{leg: leg, tile: -1}
	for _, tile := range from {
		if c := q.cell(tile); q.mark[c] == source {
			q.mark[c] = unseen
		} else if b.tile < 0 {
			b.tile, b.steps = tile, q.mark[c]-1
		}
	}
	return b, b.tile >= 0
}

// flood spreads until the step in which it meets a source.
func (q *queue) flood() {
	const patience = 1 << 15 // cells between looks at the context
	mark, steps := q.mark, [4]int32{-q.stride, 1, q.stride, -1}
	first, look, met := 0, patience, false
	for time := int32(2); !met && (first < len(q.seen) || len(q.sliding) > 0); time++ {
		if first > look {
			if look += patience; q.ctx.Err() != nil {
				return
			}
		}
		front, sliders := q.seen[first:], len(q.sliding)
		first = len(q.seen)
		for _, c := range front {
			for _, step := range &steps {
				if m := mark[c+step]; m == unseen {
					mark[c+step] = time
					q.seen = append(q.seen, c+step)
				} else if m < 0 && m != blocked {
					met = q.enter(c+step, step, time) || met
				}
			}
		}
		if sliders > 0 {
			for _, s := range q.sliding[:sliders] {
				met = q.enter(s.cell+s.step, s.step, time) || met
			}
			q.sliding = q.sliding[:copy(q.sliding, q.sliding[sliders:])]
		}
	}
}

// enter steps on any kind of cell, and reports whether it was a source.
func (q *queue) enter(c, step, time int32) bool {
	m, axis := q.mark[c], int32(acrossV)
	if step == 1 || step == -1 {
		axis = acrossH
	}
	switch {
	case m == unseen || m == source:
		q.mark[c], q.seen = time, append(q.seen, c)
	case m <= freshIce && -m&axis == 0:
		q.mark[c] -= axis
		q.crossed, q.sliding = append(q.crossed, c), append(q.sliding, slider{c, step})
	}
	return m == source
}

func (q *queue) follow(b bearing, live uint64, route []int32) (bearing, []int32) {
	cellSteps := [4]int32{-q.stride, 1, q.stride, -1}
	tileSteps := [4]int32{-int32(q.cols), 1, int32(q.cols), -1}
	for c := q.cell(b.tile); b.steps > 0 && live>>q.portal[b.tile]&1 == 0; {
		for heading, step := range &cellSteps {
			n := int32(1)
			for q.mark[c+n*step] <= freshIce {
				n++
			}
			if n <= b.steps && q.mark[c+n*step] == b.steps-n+1 {
				c, b.tile, b.steps = c+n*step, b.tile+n*tileSteps[heading], b.steps-n
				break
			}
		}
		route = append(route, b.tile)
	}
	return b, route
}
