package milp

import (
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// longest returns a length that the leg passes under no legal plan. It is the
// least of three arguments, none of which searches among plans.
func (l leg) longest(m *maze.Maze, budget int) int {
	fromStart := reach(l.after, l.starts, nil)
	most := l.survivor(m, budget)
	if m.Has(maze.Ice) { // a route may then pass close to itself, or cross itself
		return min(most, len(slices.DeleteFunc(fromStart, func(d int) bool { return d == far }))-1)
	}
	most = min(most, l.snake(m, fromStart))
	if len(l.starts) == 1 && len(l.goals) == 1 {
		most = min(most, fromStart[l.goals[0]]+l.shore(m, fromStart)+8*budget)
	}
	return most
}

// survivor looks for budget+1 routes that share no floor. One of them outlives
// any plan, so it returns the longest, or far if it finds too few.
func (l leg) survivor(m *maze.Maze, budget int) int {
	const most = 64 // each costs a search of the maze
	used := make([]bool, len(l.spots))
	for found := range most {
		steps := reach(l.after, l.starts, used)
		goal := l.nearestGoal(steps)
		if steps[goal] == far || found == budget {
			return steps[goal]
		}
		wallable := false
		for v := goal; steps[v] > 0; {
			if m.At(l.spots[v].Pos).Kind == maze.Floor {
				used[v], wallable = true, true
			}
			v = l.before[v][slices.IndexFunc(l.before[v], func(u int) bool { return steps[u] == steps[v]-1 })]
		}
		if !wallable {
			return steps[goal]
		}
	}
	return far
}

// snake counts passages. A shortest route never touches itself, so each passage
// at one of its tiles is a step of it or leads to a tile off it. With n tiles:
//
//	Σ(on) degree − 2(n−1) ≤ Σ(off) degree,  that is,  Σ(on) (2·degree − 2) ≤ Σ(all) degree − 2
//
// The most tiles fit when those of the lowest degree are taken first.
func (l leg) snake(m *maze.Maze, fromStart []int) int {
	room := -2
	var costs []int
	for v, s := range l.spots {
		if fromStart[v] == far {
			continue
		}
		degree := len(l.after[v])
		room += degree
		if t := m.At(s.Pos); degree >= 2 && t != l.from && t != l.to {
			costs = append(costs, 2*degree-2)
		}
	}
	slices.Sort(costs)
	steps := 1
	for _, cost := range costs {
		if room -= cost; room < 0 {
			break
		}
		steps++
	}
	return steps
}

// shore counts the tiles that touch rock or the edge, if only at a corner.
// Where walls cut his old route, the hero can follow the shore of the obstacle
// round to its far side; a wall adds at most 8 tiles to the shore.
func (l leg) shore(m *maze.Maze, fromStart []int) (tiles int) {
	for v, s := range l.spots {
		for i := 0; i < 9 && fromStart[v] < far; i++ {
			if m.At(maze.Pos{Row: s.Row + i/3 - 1, Col: s.Col + i%3 - 1}).Stops(l.hero) {
				tiles++
				break
			}
		}
	}
	return tiles
}

// evenGains reports whether all of the leg's routes have one parity. On a
// chessboard each step changes colour, so they do if each end has one colour.
func (l leg) evenGains() bool {
	mixed := func(spots []int) bool {
		colour := func(v int) int { return (l.spots[v].Row + l.spots[v].Col) % 2 }
		return slices.ContainsFunc(spots, func(v int) bool { return colour(v) != colour(spots[0]) })
	}
	return !mixed(l.starts) && !mixed(l.goals)
}
