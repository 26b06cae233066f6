package proof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/certificate"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Verdict is what a valid certificate for a maze proves: these walls give
// this length, and no plan within the budget gives more.
type Verdict struct {
	Length int        `json:"length"`
	Walls  []maze.Pos `json:"walls"`
	Cases  int64      `json:"cases"` // that were checked
}

func (v Verdict) String() string {
	return fmt.Sprintf("valid: the plan takes %d steps, and all %d cases show that none takes more", v.Length, v.Cases)
}

// CheckMaze reads a certificate to its end. If it is not a whole and correct
// proof for this maze and budget, the error says why.
func CheckMaze(ctx context.Context, m *maze.Maze, budget int, cert io.Reader) (Verdict, error) {
	if m == nil {
		return Verdict{}, errors.New("there is no maze")
	}
	if _, err := m.Walk(); err != nil {
		return Verdict{}, err
	}
	a, err := check(ctx, cert, certificate.ForMaze(m, budget), "maze", func() rules { return newMazeRules(m) })
	if err != nil {
		return Verdict{}, err
	}
	walls := []maze.Pos{}
	for _, e := range a.plan {
		walls = append(walls, m.Pos(e))
	}
	walk, err := m.Walk(walls...)
	switch {
	case err != nil:
		return Verdict{}, fmt.Errorf("the plan is not legal: %w", err)
	case float64(walk.Length) != a.claim:
		return Verdict{}, fmt.Errorf("the claim is %v steps, but its plan takes %d", a.claim, walk.Length)
	case a.longest > a.claim:
		return Verdict{}, fmt.Errorf("the claim is %v steps, but the cases only rule out more than %v", a.claim, a.longest)
	}
	return Verdict{walk.Length, walls, a.cases}, nil
}

// noPlan is the longest plan of a case that has no legal one.
var noPlan = math.Inf(-1)

func (m *mazeRules) elements() int     { return len(m.tiles) }
func (m *mazeRules) name(e int) string { return "tile " + m.maze.Pos(e).String() }

func (m *mazeRules) cost(e int) (float64, error) {
	if m.tiles[e].Kind != maze.Floor {
		return 0, fmt.Errorf("%s takes no wall", m.name(e))
	}
	return 1, nil
}

// route reads a leg, a first tile and two bits for each step.
func (m *mazeRules) route(r *reader, tiles []int32) (int, []int32, error) {
	leg, first, steps := r.below(len(m.legs)), int32(r.below(len(m.tiles))), r.below(len(m.tiles))
	headings := r.take((steps + 3) / 4)
	if r.err != nil {
		return 0, tiles, r.err
	}
	l, at := m.legs[leg], first
	tiles = append(tiles, at)
	for i := range steps {
		next := m.next[l.hero][at][headings[i/4]>>(i%4*2)&3]
		if next < 0 {
			return 0, tiles, fmt.Errorf("a route runs into rock from %s", m.name(int(at)))
		}
		at, tiles = next, append(tiles, next)
	}
	if a, b := m.tiles[first], m.tiles[at]; (a != l.from || b != l.to) && (a != l.to || b != l.from) {
		return 0, tiles, fmt.Errorf("a route from %s to %s does not join %v and %v", m.name(int(first)), m.name(int(at)), l.from, l.to)
	}
	return leg, tiles, nil
}

func (m *mazeRules) reason(step int, r *reader, t *tree) (float64, error) {
	switch {
	case step == certificate.Walk:
		return m.replay(t)
	case step == certificate.Bundle && m.plain:
		return m.bundle(r, t)
	case step == certificate.Twin && m.plain:
		return noPlan, m.twin(t)
	case step == certificate.Sealed && m.plain:
		return noPlan, m.sealed(m.legs[r.below(len(m.legs))], t)
	}
	return 0, fmt.Errorf("step %d is no valid reason in a maze with these tiles", step)
}

// sealed verifies that a leg has no route, which more walls cannot mend.
func (m *mazeRules) sealed(l leg, t *tree) error {
	if m.plan(t, l.hero, m.places[l.from], l.to) != nil {
		return fmt.Errorf("the way from %v to %v is said to be sealed, but is open", l.from, l.to)
	}
	return nil
}

// bundle verifies, leg by leg, that one of the cited routes stays open whatever
// the remaining walls do. Either there are more routes than walls and no wall
// can cut two, or no wall can cut any.
func (m *mazeRules) bundle(r *reader, t *tree) (float64, error) {
	total := 0
	for leg := range m.legs {
		count, longest := 1+r.below(len(t.routes)), 0
		enough := float64(count) > t.left
		m.stamp++
		for range count {
			i := r.below(len(t.routes))
			if r.err != nil || t.routes[i].leg != leg {
				return 0, errors.New("a route is cited for the wrong leg")
			}
			for _, e := range t.routes[i].elements {
				if t.state[e] == closed {
					return 0, fmt.Errorf("a route crosses the wall on %s", m.name(int(e)))
				}
				if t.state[e] == free && m.floor[e] {
					if !enough || m.seen[e] == m.stamp {
						return 0, fmt.Errorf("no case covers a wall on %s", m.name(int(e)))
					}
					m.seen[e] = m.stamp
				}
			}
			longest = max(longest, len(t.routes[i].elements)-1)
		}
		total += longest
	}
	return float64(total), nil
}

// twin verifies that the wall just placed shares a corridor with a kept tile.
// Moving it there gives a plan of the same length, in an earlier case.
func (m *mazeRules) twin(t *tree) error {
	if len(t.choices) == 0 || t.state[t.choices[len(t.choices)-1]] != closed {
		return errors.New("a twin must come right after a wall")
	}
	wall := int32(t.choices[len(t.choices)-1])
	m.stamp++
	m.seen[wall] = m.stamp
	for corridor := append(m.corridor[:0], wall); len(corridor) > 0; m.corridor = corridor {
		at := corridor[len(corridor)-1]
		corridor = corridor[:len(corridor)-1]
		doors := make([]int32, 0, 4)
		for _, e := range m.next[anyone][at] {
			if e >= 0 && (e == wall || t.state[e] != closed) {
				doors = append(doors, e)
			}
		}
		if !m.floor[at] || len(doors) > 2 {
			continue
		}
		if t.state[at] == kept {
			return nil
		}
		for _, e := range doors {
			if m.seen[e] != m.stamp {
				m.seen[e], corridor = m.stamp, append(corridor, e)
			}
		}
	}
	return fmt.Errorf("the wall on %s has no twin", m.name(int(wall)))
}
