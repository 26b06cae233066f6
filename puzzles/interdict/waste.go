package interdict

import (
	"math/bits"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// hasTwin reports whether the wall just placed shares a corridor with a kept
// tile. All walls in a corridor do the same, and that one has been tried.
func (g *ground) hasTwin() bool {
	if g.last < 0 {
		return false
	}
	doors := ^g.rings[g.spot[g.last]] & sides
	if bits.OnesCount8(doors) > 2 {
		return false
	}
	for ; doors != 0; doors &= doors - 1 {
		for at, onward := g.last, doors; onward != 0; {
			side := bits.TrailingZeros8(onward) & 7
			at += g.step[side]
			onward = ^g.rings[g.spot[at]] & sides &^ (1 << (side ^ 4))
			if bit := g.board.Bit[at]; !g.floor.Has(bit) || onward&(onward-1) != 0 {
				break
			} else if !g.free.Has(bit) {
				return true
			}
		}
	}
	return false
}

// idleWall looks for a wall that does nothing: one in a dead end, or in a
// corner that the hero can cut as quickly over the tile across from it. If that
// tile is free, it is returned too, since only a wall there can make the first
// one matter. Each result is -1 if there is none.
func (g *ground) idleWall() (wall, corner int32) {
	wall, corner = -1, -1
	for _, e := range g.placed {
		switch across := cornerOf[g.rings[g.spot[e]]]; across {
		case busy:
		case deadEnd:
			return e, -1
		default:
			tile := e + g.step[across]
			if bit := g.board.Bit[tile]; g.free.Has(bit) {
				wall, corner = e, tile
			} else if g.floor.Has(bit) || g.maze.At(g.maze.Pos(int(tile))).Kind != maze.ColourRock {
				return e, -1
			}
		}
	}
	return wall, corner
}

const busy, deadEnd = -1, -2

// cornerOf gives, for a ring with just two open sides and an open corner
// between them, the place of that corner in the ring.
var cornerOf = func() (table [256]int8) {
	for ring := range table {
		open := ^uint8(ring)
		between := open & bits.RotateLeft8(open, 1) & bits.RotateLeft8(open, -1) &^ sides
		switch doors := bits.OnesCount8(open & sides); {
		case doors < 2:
			table[ring] = deadEnd
		case doors == 2 && between != 0:
			table[ring] = int8(bits.TrailingZeros8(between))
		default:
			table[ring] = busy
		}
	}
	return table
}()
