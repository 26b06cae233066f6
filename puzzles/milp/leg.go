package milp

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// ErrInexpressible is behind the error for a maze whose walk is not a sum of
// shortest ways between fixed ends, which is all that prices can measure.
var ErrInexpressible = errors.New("the price model cannot express this maze")

// maxSpots bounds the open tiles times the legs. A model takes about 2 kB for each.
const maxSpots = 300_000

// A leg is the graph in which one hero walks from one stop to the next.
type leg struct {
	hero          maze.Hero
	from, to      maze.Tile
	starts, goals []int
	*ways
}

// ways are the steps open to one hero in a maze without walls.
type ways struct {
	spots         []spot
	after, before [][]int // by spot: where one step leads, and from where
}

// A spot is where a hero can stand. On ice, which he must leave as he came,
// each heading is a spot of its own.
type spot struct {
	maze.Pos
	heading int // an index into Pos.Neighbours, or anyHeading
}

const (
	anyHeading = -1
	compass    = "nesw" // the headings, in the order of Pos.Neighbours
)

func (s spot) String() string {
	name := fmt.Sprintf("%d_%d", s.Row, s.Col)
	if s.heading != anyHeading {
		name += compass[s.heading : s.heading+1]
	}
	return name
}

// legs returns the legs of a maze in the order in which they are walked.
func legs(m *maze.Maze) ([]leg, error) {
	if err := expressible(m); err != nil {
		return nil, err
	}
	var all []leg
	for _, h := range m.Heroes() {
		w, stops := newWays(m, h), m.Itinerary(h)
		for i := range len(stops) - 1 {
			l := leg{hero: h, from: stops[i], to: stops[i+1], ways: w}
			for v, s := range w.spots {
				switch m.At(s.Pos) {
				case l.from:
					l.starts = append(l.starts, v)
				case l.to:
					l.goals = append(l.goals, v)
				}
			}
			all = append(all, l)
		}
	}
	return all, nil
}

func expressible(m *maze.Maze) error {
	if m == nil {
		return errors.New("there is no maze")
	}
	open, count := 0, 0
	seen := map[int]maze.Pos{}
	for i := range m.Rows() * m.Cols() {
		at := m.Pos(i)
		switch t := m.At(at); t.Kind {
		case maze.Rock:
			continue
		case maze.TeleportIn:
			return fmt.Errorf("%w: it has a teleport (at %v), so the walk is not a shortest way", ErrInexpressible, at)
		case maze.Checkpoint:
			if twin, ok := seen[t.N]; ok {
				return fmt.Errorf("%w: %v has several tiles (%v and %v), so the walls decide where a leg starts", ErrInexpressible, t, twin, at)
			}
			seen[t.N] = at
		}
		open++
	}
	for _, h := range m.Heroes() {
		count += len(m.Itinerary(h)) - 1
	}
	if open*count > maxSpots {
		return fmt.Errorf("the maze is too large for the price model: open tiles times legs is %d, and the limit is %d", open*count, maxSpots)
	}
	_, err := m.Walk()
	return err
}

func newWays(m *maze.Maze, h maze.Hero) *ways {
	w := &ways{}
	number := map[spot]int{}
	arrive := func(at maze.Pos, heading int) spot {
		if m.At(at).Kind != maze.Ice {
			heading = anyHeading
		}
		return spot{at, heading}
	}
	for i := range m.Rows() * m.Cols() {
		for heading := 0; heading < 4 && !m.At(m.Pos(i)).Stops(h); heading++ {
			s := arrive(m.Pos(i), heading)
			if _, known := number[s]; !known {
				number[s] = len(w.spots)
				w.spots = append(w.spots, s)
			}
		}
	}
	w.after, w.before = make([][]int, len(w.spots)), make([][]int, len(w.spots))
	for u, s := range w.spots {
		for heading, next := range s.Neighbours() {
			if v, open := number[arrive(next, heading)]; open && (s.heading == anyHeading || s.heading == heading) {
				w.after[u], w.before[v] = append(w.after[u], v), append(w.before[v], u)
			}
		}
	}
	return w
}

// far is the distance to a spot that cannot be reached. Two of them add up safely.
const far = math.MaxInt32 / 4

// reach returns each spot's distance from the nearest source, avoiding the
// closed spots. Closed may be nil.
func reach(next [][]int, sources []int, closed []bool) []int {
	steps := slices.Repeat([]int{far}, len(next))
	for _, s := range sources {
		steps[s] = 0
	}
	for queue := slices.Clone(sources); len(queue) > 0; queue = queue[1:] {
		for _, v := range next[queue[0]] {
			if steps[v] == far && (closed == nil || !closed[v]) {
				steps[v] = steps[queue[0]] + 1
				queue = append(queue, v)
			}
		}
	}
	return steps
}

// nearestGoal returns the goal with the least of the distances.
func (l leg) nearestGoal(steps []int) int {
	return slices.MinFunc(l.goals, func(u, v int) int { return steps[u] - steps[v] })
}
