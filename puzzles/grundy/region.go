package grundy

import (
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// This file has the rules of the board games, for regions of any size.
// bitboard.go has them again, faster, for regions that fit a word.

// A region is a set of free tiles, row by row. In the duel the hero crosses it
// between from and to, which take no wall.
type region struct {
	tiles    []maze.Pos
	from, to maze.Pos
}

func (r region) index(p maze.Pos) (int, bool) {
	return slices.BinarySearchFunc(r.tiles, p, maze.Pos.Compare)
}

func (r region) has(p maze.Pos) bool {
	_, ok := r.index(p)
	return ok
}

const noTile = -1

// links returns each tile's neighbours above, right, below and left, or noTile.
func (r region) links() [][4]int32 {
	links := make([][4]int32, len(r.tiles))
	above := 0
	for i, p := range r.tiles {
		links[i] = [4]int32{noTile, noTile, noTile, noTile}
		around := p.Neighbours()
		if i > 0 && r.tiles[i-1] == around[3] {
			links[i][3], links[i-1][1] = int32(i-1), int32(i)
		}
		for r.tiles[above].Compare(around[0]) < 0 {
			above++
		}
		if r.tiles[above] == around[0] {
			links[i][0], links[above][2] = int32(above), int32(i)
		}
	}
	return links
}

// flood writes into steps, counting from 1, how far each tile is from start.
// It returns the tiles that it reached.
func flood(links [][4]int32, start int, steps []int32) []int32 {
	steps[start] = 1
	reached := []int32{int32(start)}
	for i := 0; i < len(reached); i++ {
		for _, next := range links[reached[i]] {
			if next != noTile && steps[next] == 0 {
				steps[next] = steps[reached[i]] + 1
				reached = append(reached, next)
			}
		}
	}
	return reached
}

// moves lists the moves in one of the parts that split returned.
func (g BoardGame) moves(r region) []Move {
	var moves []Move
	links := r.links()
	switch g {
	case KaylesGame:
		for _, p := range r.tiles {
			moves = append(moves, Move{p})
		}
	case CramGame:
		for i, p := range r.tiles {
			for _, next := range links[i][1:3] {
				if next != noTile {
					moves = append(moves, Move{p, r.tiles[next]})
				}
			}
		}
	case DuelGame: // no one wall seals a block
		from, _ := r.index(r.from)
		to, _ := r.index(r.to)
		out, back := make([]int32, len(links)), make([]int32, len(links))
		flood(links, from, out)
		flood(links, to, back)
		for i, p := range r.tiles {
			if i != from && i != to && out[i]+back[i] == out[to]+1 {
				moves = append(moves, Move{p})
			}
		}
	}
	return moves
}

// after returns the parts that a move leaves of r.
func (g BoardGame) after(r region, move Move) []region {
	gone := []maze.Pos(move)
	if g == KaylesGame {
		around := move[0].Neighbours()
		gone = append(around[:], move[0])
	}
	r.tiles = slices.DeleteFunc(slices.Clone(r.tiles), func(p maze.Pos) bool { return slices.Contains(gone, p) })
	return g.split(r)
}

// split returns the parts of r that are games of their own and have a move.
func (g BoardGame) split(r region) []region {
	if g == DuelGame {
		return r.blocks()
	}
	var parts []region
	links, steps := r.links(), make([]int32, len(r.tiles))
	for i := range r.tiles {
		if steps[i] == 0 {
			if reached := flood(links, i, steps); len(reached) > 1 || g == KaylesGame {
				parts = append(parts, r.only(reached))
			}
		}
	}
	return parts
}

func (r region) only(indexes []int32) region {
	slices.Sort(indexes)
	tiles := make([]maze.Pos, len(indexes))
	for i, at := range indexes {
		tiles[i] = r.tiles[at]
	}
	return region{tiles: tiles}
}

// blocks cuts r at its choke tiles, by Hopcroft and Tarjan's depth-first
// search, and returns the blocks that the hero crosses, in his order.
func (r region) blocks() []region {
	links := r.links()
	type mark struct{ order, low, parent, block int32 }
	marks := make([]mark, len(links))
	var visited []int32
	var visit func(at int32)
	visit = func(at int32) {
		visited = append(visited, at)
		m := &marks[at]
		m.order, m.low = int32(len(visited)), int32(len(visited))
		for _, next := range links[at] {
			switch {
			case next == noTile:
			case marks[next].order == 0:
				marks[next].parent = at
				visit(next)
				m.low = min(m.low, marks[next].low)
			default:
				m.low = min(m.low, marks[next].order)
			}
		}
	}
	from, _ := r.index(r.from)
	to, _ := r.index(r.to)
	visit(int32(from))

	members := make([][]int32, len(links)) // of each block, under its first tile
	for _, at := range visited[1:] {
		m := &marks[at]
		m.block = marks[m.parent].block
		if m.low >= marks[m.parent].order {
			m.block = at
		}
		members[m.block] = append(members[m.block], at)
	}
	var blocks []region
	for exit := int32(to); exit != int32(from); {
		first := marks[exit].block
		entry := marks[first].parent
		if !slices.Contains(links[entry][:], exit) { // a single step leaves no move
			block := r.only(append(members[first], entry))
			block.from, block.to = r.tiles[entry], r.tiles[exit]
			blocks = append(blocks, block)
		}
		exit = entry
	}
	slices.Reverse(blocks)
	return blocks
}
