// Package walker scores plans by all of the rules, as maze.Walk does, but fast
// and without allocating. Tiles are numbered as by maze.Index.
package walker

import (
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Walker is one thread's board, with the walls that stand on it.
type Walker struct {
	m       *maze.Maze
	walls   []maze.Pos
	planned []int32
}

// New returns a Walker with no walls.
func New(m *maze.Maze) *Walker { return &Walker{m: m} }

// Wall puts a wall on a floor tile that has none.
func (w *Walker) Wall(tile int32) { w.walls = append(w.walls, w.m.Pos(int(tile))) }

// Lift takes a wall away.
func (w *Walker) Lift(tile int32) {
	i := slices.Index(w.walls, w.m.Pos(int(tile)))
	w.walls = slices.Delete(w.walls, i, i+1)
}

// Walk returns the length of the heroes' walk, or false if they are stuck.
func (w *Walker) Walk() (length int, ok bool) {
	walk, err := w.m.Walk(w.walls...)
	w.planned = w.planned[:0]
	if !w.m.Monotone() {
		for i := range w.m.Rows() * w.m.Cols() {
			walk.Route = append(walk.Route, w.m.Pos(i))
		}
	}
	for _, p := range walk.Route {
		if i := int32(w.m.Index(p)); w.m.At(p).Kind == maze.Floor && !slices.Contains(w.walls, p) && !slices.Contains(w.planned, i) {
			w.planned = append(w.planned, i)
		}
	}
	return walk.Length, err == nil
}

// Planned returns, once each, floor tiles without which no further wall can
// change the outcome of the last Walk: those of every route that was planned,
// walked or not, even if the heroes then got stuck. It is valid until the next
// call of Walk.
func (w *Walker) Planned() []int32 { return w.planned }
