package proof

import (
	"errors"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// detour is the most that a wall adds to a leg, if the rocks and walls among
// its 8 neighbours are all of one island. For if the hero's steps before and
// after the wall are joined round that ring, the way round is at most 6 steps
// in place of 2. And if they are not, the wall closes a loop of the island
// between the two ends of the leg, and the plan is not legal.
const detour = 4

// longestBridge limits the work that one reason can ask for.
const longestBridge = 8

// islands are the clumps of rocks and walls that touch by side or corner.
// All that is beyond the edge counts as one more rock.
type islands struct {
	m      *mazeRules
	t      *tree
	rings  [][8]int32
	solid  []bool  // rock, by tile
	parent []int32 // a forest, with one root for each island
	moved  []int32 // the roots that the walls of the last case joined

	stamp   int64
	touched [longestBridge + 1][]touch // by length of chain and tile
}

// A touch is the islands that some chains of walls can reach.
type touch struct {
	stamp  int64
	island int32 // none, several, or the root of the only one
}

const none, several = -1, -2

func either(a, b int32) int32 {
	switch {
	case a == none || a == b:
		return b
	case b == none:
		return a
	}
	return several
}

func newIslands(m *mazeRules, t *tree) (*islands, error) {
	// A loop must not part two tiles of one entrance or treasure.
	for _, l := range m.legs {
		for _, end := range [][]int32{m.places[l.from], m.places[l.to]} {
			for i, e := range end[1:] {
				if !slices.ContainsFunc(m.next[anyone][e][:], func(n int32) bool { return slices.Contains(end[:i+1], n) }) {
					return nil, errors.New("islands are no reason where an entrance or the treasure is in several parts")
				}
			}
		}
	}
	if m.maze.Has(maze.ColourRock) {
		return nil, errors.New("islands are no reason where the heroes have different rocks")
	}
	beyond := int32(len(m.tiles))
	s := &islands{m: m, t: t, rings: make([][8]int32, beyond)}
	for e := range beyond + 1 {
		s.parent, s.solid = append(s.parent, e), append(s.solid, e == beyond || m.tiles[e].Kind == maze.Rock)
	}
	for e := range beyond {
		p := m.maze.Pos(int(e))
		for i, d := range [8][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
			s.rings[e][i] = beyond
			if q := (maze.Pos{Row: p.Row + d[0], Col: p.Col + d[1]}); m.maze.Contains(q) {
				s.rings[e][i] = int32(m.maze.Index(q))
			}
			if n := s.rings[e][i]; s.solid[e] && s.solid[n] {
				s.parent[s.root(e)] = s.root(n)
			}
		}
	}
	for e := range beyond {
		s.parent[e] = s.root(e)
	}
	return s, nil
}

// chartIslands returns the islands with the present walls.
func (m *mazeRules) chartIslands(t *tree) (s *islands, err error) {
	if t.left >= longestBridge+1 {
		return nil, errors.New("too many walls are left to reason by islands")
	}
	if m.islands == nil {
		if m.islands, err = newIslands(m, t); err != nil {
			return nil, err
		}
	}
	s = m.islands
	for _, e := range s.moved {
		s.parent[e] = e
	}
	s.moved = s.moved[:0]
	s.stamp++
	for _, wall := range t.choices {
		if t.state[wall] != closed {
			continue
		}
		for _, e := range &s.rings[wall] {
			if s.solid[e] || t.state[e] == closed {
				root := s.root(int32(wall))
				s.parent[root], s.moved = s.root(e), append(s.moved, root)
			}
		}
	}
	return s, nil
}

func (s *islands) root(e int32) int32 {
	for s.parent[e] != e {
		e = s.parent[e]
	}
	return e
}

// onBridge reports whether a free tile lies in a chain of at most k free tiles
// from one island to another: j of them to one side and the rest to the other.
func (s *islands) onBridge(e int32, k int) bool {
	for j := 1; 2*j <= k+1; j++ {
		if near := s.reach(e, j); near != none && either(near, s.reach(e, k+1-j)) == several {
			return true
		}
	}
	return false
}

// reach returns what chains of at most n free tiles, from e on, can touch.
func (s *islands) reach(e int32, n int) int32 {
	if s.touched[n] == nil {
		s.touched[n] = make([]touch, len(s.rings))
	}
	if known := s.touched[n][e]; known.stamp == s.stamp {
		return known.island
	}
	island := int32(none)
	for _, next := range &s.rings[e] {
		if s.solid[next] || s.t.state[next] == closed {
			island = either(island, s.root(next))
		} else if n > 1 && s.t.state[next] == free && s.m.floor[next] {
			island = either(island, s.reach(next, n-1))
		}
	}
	s.touched[n][e] = touch{s.stamp, island}
	return island
}
