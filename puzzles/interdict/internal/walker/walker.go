// Package walker scores plans by all of the rules, as maze.Walk does, but fast
// and without allocating. Tiles are numbered as by maze.Index.
//
// The hero's search runs forwards, and its queue breaks ties: of all shortest
// routes it finds the one that starts on the earliest tile and then prefers up
// to right to down to left. So a Walker floods backwards from each goal, and
// steps downhill in that order. Such a flood does not depend on where the hero
// stands, so on a small board those of all the legs run side by side, and a
// route is traced only if it may cross a teleport or somebody asks for it.
package walker

import (
	"context"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Walker is one thread's board, with the walls that stand on it.
type Walker struct {
	*board
	guide guide
	eager bool // the guide forgets one leg when it is asked about the next

	untraced []bearing // routes of the last walk that planned still lacks
	planned  []int32
	listed   []bool // by tile: it is in planned
	route    []int32
	stand    [1]int32 // where a leg ended
}

// A bearing is a hero on a tile, so many steps from the goal of a leg.
type bearing struct{ leg, tile, steps int32 }

// A guide knows the distances to each leg's goal.
type guide interface {
	// flip puts a wall on a tile, or lifts the one that is there.
	flip(tile int32)
	// survey starts a walk.
	survey()
	// nearest returns the first of the tiles that are closest to the goal.
	nearest(leg int32, from []int32) (b bearing, ok bool)
	// mayJump is false only if the route crosses no live teleport.
	mayJump(b bearing, live uint64) bool
	// follow walks to the goal, or to the first live teleport. It appends the
	// tiles on the way to route, though it may leave out ice.
	follow(b bearing, live uint64, route []int32) (bearing, []int32)
}

// New returns a Walker with no walls.
func New(m *maze.Maze) *Walker { return NewUntil(context.Background(), m) }

// NewUntil is like New, but once the context has ended, a walk may give up
// as if the heroes were stuck.
func NewUntil(ctx context.Context, m *maze.Maze) *Walker {
	b := newBoard(ctx, m)
	if l := newLanes(b); l != nil {
		return newWalker(b, l, false)
	}
	return newWalker(b, newQueue(ctx, b), true)
}

func newWalker(b *board, g guide, eager bool) *Walker {
	return &Walker{board: b, guide: g, eager: eager, listed: make([]bool, len(b.kind))}
}

// Wall puts a wall on a floor tile that has none.
func (w *Walker) Wall(tile int32) { w.guide.flip(tile) }

// Lift takes a wall away.
func (w *Walker) Lift(tile int32) { w.guide.flip(tile) }

// IsFloor reports whether the tile is of the kind that takes a wall.
func (w *Walker) IsFloor(tile int32) bool { return w.kind[tile] == maze.Floor }

// Floor returns the number of tiles that can take a wall.
func (w *Walker) Floor() int { return w.floor }

// Walk returns the length of the heroes' walk, or false if they are stuck.
func (w *Walker) Walk() (length int, ok bool) {
	for _, tile := range w.planned {
		w.listed[tile] = false
	}
	w.planned, w.untraced = w.planned[:0], w.untraced[:0]
	w.guide.survey()
	var from []int32
	var live uint64
	for i := range w.legs {
		if start := w.legs[i].start; start != nil {
			from, live = start, w.teleports
		}
		for {
			b, ok := w.guide.nearest(int32(i), from)
			if !ok {
				return 0, false
			}
			if w.eager {
				w.list(b)
			} else {
				w.untraced = append(w.untraced, b)
			}
			length += int(b.steps)
			if goal := w.legs[i].goal; (len(goal) == 1 || w.legs[i].last) && (live == 0 || !w.guide.mayJump(b, live)) {
				from = goal
				break
			}
			b, w.route = w.guide.follow(b, live, w.route[:0])
			if b.steps == 0 {
				w.stand[0] = b.tile
				from = w.stand[:]
				break
			}
			n := w.portal[b.tile]
			length -= int(b.steps)
			from, live = w.exits[n], live&^(1<<n)
		}
	}
	return length, len(w.legs) > 0
}

// Planned returns, once each, floor tiles without which no further wall can
// change the outcome of the last Walk: those of every route that was planned,
// walked or not, even if the heroes then got stuck. It is valid until the next
// call of Walk.
func (w *Walker) Planned() []int32 {
	for _, b := range w.untraced {
		w.list(b)
	}
	w.untraced = w.untraced[:0]
	return w.planned
}

func (w *Walker) list(b bearing) {
	_, w.route = w.guide.follow(b, 0, w.route[:0])
	for _, tile := range w.route {
		if !w.listed[tile] && w.kind[tile] == maze.Floor {
			w.listed[tile] = true
			w.planned = append(w.planned, tile)
		}
	}
}

// Legs returns the number of goals that the heroes walk to in all.
func (w *Walker) Legs() int { return len(w.legs) }
