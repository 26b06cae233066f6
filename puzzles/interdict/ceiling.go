package interdict

import "github.com/labyrinth-keeper/labyrinth/puzzles/maze"

// ceiling returns a length that no plan within the budget can pass. It counts
// tiles and does not search, so it is honest but seldom tight.
func ceiling(m *maze.Maze, before, budget int) int {
	var open, ice, shore, crowded int
	var teleports [maze.MaxNumber + 1]bool
	for i := range m.Rows() * m.Cols() {
		p := m.Pos(i)
		switch t := m.At(p); t.Kind {
		case maze.Rock:
			continue
		case maze.Ice:
			ice++
		case maze.TeleportIn:
			teleports[t.N] = true
		}
		open++
		var rocks [3][3]bool
		ashore := false
		for r := range 3 {
			for c := range 3 {
				kind := m.At(maze.Pos{Row: p.Row + r - 1, Col: p.Col + c - 1}).Kind
				rocks[r][c] = kind == maze.Rock
				ashore = ashore || kind == maze.Rock || kind == maze.ColourRock
			}
		}
		if ashore {
			shore++
		}
		if p.Row%2 == 0 && p.Col%2 == 0 && !rocks[1][2] && !rocks[2][1] && !rocks[2][2] {
			crowded++
		}
	}
	// A shortest way never holds all four tiles of a 2×2 square, unless ice
	// forbids the short cut. It crosses a tile of ice at most twice.
	perLeg := open - crowded - 1
	if ice > 0 {
		perLeg = open + ice - 1
	}
	legs := 0
	for _, h := range m.Heroes() {
		legs += len(m.Itinerary(h)) - 1
		for _, present := range teleports {
			if present {
				legs++
			}
		}
	}
	if ice > 0 || !m.Monotone() {
		return legs * perLeg
	}
	// Where walls cut the old route, the hero can follow the shore of the
	// obstacle round to its far side. A wall adds at most 8 tiles of shore.
	// With several entrances or treasures, the old pair may be parted for good.
	if severalEnds(m) {
		return legs * perLeg
	}
	return min(legs*perLeg, before+legs*(shore+8*min(budget, open)))
}

func severalEnds(m *maze.Maze) bool {
	for _, h := range m.Heroes() {
		if len(m.Find(maze.Tile{Kind: maze.Entrance, N: int(h)})) > 1 {
			return true
		}
	}
	return len(m.Find(maze.Tile{Kind: maze.Treasure})) > 1
}
