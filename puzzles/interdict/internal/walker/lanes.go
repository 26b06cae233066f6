package walker

import (
	"math/bits"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// lanes is the guide for small boards. A set of tiles is a few words, and each
// leg's flood has a lane of its own in a vector of such words.
//
// With n words, word k holds the rows k, k+n, k+2n… end to end, with a spare
// bit after each. The rows above and below are then the words before and
// after, and no shift carries from one word to the next.
type lanes struct {
	*board
	shape
	spots   []spot
	hops    [][4]hop
	batches []*batch
	byLeg   []lane
	// Spare lanes flood from teleports, which tells of most routes that they
	// cross none.
	byPortal [maze.Red + 1][]lane
}

// A shape is what all the floods of a board share.
type shape struct {
	words, stride int
	walls, ice    [maxWords]uint64
}

const (
	width    = 8 // lanes in a vector
	maxWords = 9
)

// A batch is a vector's worth of floods.
type batch struct {
	open   [maxWords][width]uint64
	layers []uint64 // by time, word and lane: the tiles within that many steps
	last   int      // the time after which nothing changes
	used   int      // lanes
}

// A lane is one flood of a batch.
type lane struct {
	*batch
	layers []uint64 // the batch's, from this lane's first word
	guess  []int16  // by tile: its distance when last asked for
	chosen int      // which of several sources was last the nearest
}

// A spot is where a tile lies in a layer.
type spot struct {
	mask uint64
	at   int
}

// A hop is a step to a neighbour, or a slide across ice.
type hop struct {
	mask        uint64
	at          int32 // from the layer of the tile that it leaves
	tile, steps int16
}

// fit finds the fewest words that hold the board, on its side if need be.
func fit(rows, cols int) (words int, turned bool) {
	for _, words := range []int{3, 4, 6, maxWords} { // those that have a vector routine
		if (rows+words-1)/words*(cols+1) <= 65 {
			return words, false
		}
		if (cols+words-1)/words*(rows+1) <= 65 {
			return words, true
		}
	}
	return 0, false
}

// newLanes returns nil if the board is too large.
func newLanes(b *board) *lanes {
	words, turned := fit(b.rows, b.cols)
	if words == 0 {
		return nil
	}
	l := &lanes{board: b, shape: shape{words: words, stride: b.cols + 1}}
	if turned {
		l.stride = b.rows + 1
	}
	l.spots, l.hops = make([]spot, len(b.kind)), make([][4]hop, len(b.kind))
	var open [maxWords]uint64
	longest := 0 // no flood takes more steps
	for tile, kind := range b.kind {
		row, col := tile/b.cols, tile%b.cols
		if turned {
			row, col = col, row
		}
		mask := uint64(1) << (row/words*l.stride + col)
		l.spots[tile] = spot{mask, row % words * width}
		if kind != maze.Rock {
			open[row%words] |= mask
			longest++
		}
		if kind == maze.Ice {
			l.ice[row%words] |= mask
			longest++
		}
	}
	for tile := range l.hops {
		for i, heading := range headings {
			if end, steps := b.slide(int32(tile), heading); steps > 0 {
				s := l.spots[end]
				l.hops[tile][i] = hop{s.mask, int32(s.at) - steps*int32(words*width), int16(end), int16(steps)}
			}
		}
	}
	for _, leg := range b.legs {
		l.byLeg = append(l.byLeg, l.addLane(open, leg.hero, leg.goal, longest))
	}
	for _, leg := range b.legs {
		if leg.last {
			l.byPortal[leg.hero] = make([]lane, bits.Len64(b.teleports))
			for n := range l.byPortal[leg.hero] {
				if len(b.entries[n]) == 1 && l.batches[len(l.batches)-1].used < width {
					l.byPortal[leg.hero][n] = l.addLane(open, leg.hero, b.entries[n], longest)
				}
			}
		}
	}
	return l
}

func (l *lanes) addLane(open [maxWords]uint64, hero maze.Hero, from []int32, longest int) lane {
	if n := len(l.batches); n == 0 || l.batches[n-1].used == width {
		l.batches = append(l.batches, &batch{layers: make([]uint64, (longest+2)*l.words*width)})
	}
	b := l.batches[len(l.batches)-1]
	for _, tile := range l.barred[hero] {
		open[l.spots[tile].at/width] &^= l.spots[tile].mask
	}
	for k, word := range open {
		b.open[k][b.used] = word
	}
	layers := b.layers[b.used:]
	for _, tile := range from {
		layers[l.spots[tile].at] |= l.spots[tile].mask
	}
	b.used++
	return lane{batch: b, layers: layers, guess: make([]int16, len(l.kind))}
}

func (l *lanes) flip(tile int32) {
	s := l.spots[tile]
	l.walls[s.at/width] ^= s.mask
}

func (l *lanes) survey() {
	for _, b := range l.batches {
		b.last = flood(b, &l.shape, l.icy)
	}
}

// distance returns the first time at which a flood holds the tile, given that
// it does at the time within. Most moves leave most distances as they were, so
// it starts from the last answer.
func (l *lanes) distance(f *lane, tile int32, within int) int {
	s, size := l.spots[tile], l.words*width
	low := min(int(f.guess[tile]), within)
	switch {
	case f.layers[low*size+s.at]&s.mask == 0:
		low++
	case low == 0 || f.layers[(low-1)*size+s.at]&s.mask == 0:
		return low
	default:
		low, within = 0, low-1
	}
	for n := within + 1 - low; n > 1; {
		half := n >> 1
		held := f.layers[(low+half-1)*size+s.at] & s.mask
		low += half & int(int64(held-1)&^int64(held)>>63) // no branch to mispredict
		n -= half
	}
	f.guess[tile] = int16(low)
	return low
}

func (l *lanes) nearest(leg int32, from []int32) (bearing, bool) {
	f, size := &l.byLeg[leg], l.words*width
	holds := func(time int, tile int32) bool {
		s := l.spots[tile]
		return f.layers[time*size+s.at]&s.mask != 0
	}
	b, within := bearing{leg: leg, tile: -1}, f.last
	if len(from) > 1 && f.chosen < len(from) && holds(within, from[f.chosen]) {
		within = l.distance(f, from[f.chosen], within)
	}
	for i, tile := range from {
		if holds(within, tile) { // no source is a goal, so within stays above -1
			within = l.distance(f, tile, within) - 1
			b.tile, b.steps = tile, int32(within+1)
			if len(from) > 1 {
				f.chosen = i
			}
		}
	}
	return b, b.tile >= 0
}

func (l *lanes) mayJump(b bearing, live uint64) bool {
	goal, portals := &l.byLeg[b.leg], l.byPortal[l.legs[b.leg].hero]
	size, steps, here := l.words*width, int(b.steps), l.spots[b.tile]
	for ; live != 0; live &= live - 1 {
		n := bits.TrailingZeros64(live)
		for _, tile := range l.entries[n] {
			s := l.spots[tile]
			if goal.layers[(steps-1)*size+s.at]&s.mask == 0 {
				continue
			}
			p := &portals[n]
			if p.batch == nil || p.layers[min(steps-l.distance(goal, tile, steps-1), p.last)*size+here.at]&here.mask != 0 {
				return true
			}
		}
	}
	return false
}

func (l *lanes) follow(b bearing, live uint64, route []int32) (bearing, []int32) {
	layers, size := l.byLeg[b.leg].layers, l.words*width
	tile, steps := int(b.tile), int(b.steps)
	for steps > 0 && live>>(l.portal[tile]&63)&1 == 0 {
		hops, layer := &l.hops[tile], steps*size
		downhill := func(h *hop) bool {
			at := uint(layer + int(h.at))
			return at < uint(len(layers)) && layers[at]&h.mask != 0
		}
		h := &hops[3]
		switch {
		case downhill(&hops[0]):
			h = &hops[0]
		case downhill(&hops[1]):
			h = &hops[1]
		case downhill(&hops[2]):
			h = &hops[2]
		}
		tile, steps = int(h.tile), steps-int(h.steps)
		route = append(route, int32(tile))
	}
	return bearing{b.leg, int32(tile), int32(steps)}, route
}
