package grundy

import (
	"math"
	"math/bits"
)

// A search finds the values of shapes in one game.
//
// The mex rule needs the value of every move. This search asks instead "is the
// value n?", which one move to a position of value n refutes, so that most
// moves are never tried. When a move leaves several parts, it values the small
// ones and asks of the largest only whether it makes up the XOR. The idea is
// from Lemoine and Viennot.
type search struct {
	game  BoardGame
	table table
	atlas atlas
	*meter

	// The moves of all the shapes being searched, as stacks.
	parts []shape
	moves []outcome
	open  int // where the parts of the next move start
}

// An outcome is what a move leaves: search.parts[first:end], and other parts
// whose values are known to add up to known.
type outcome struct {
	first, end int32
	known      int32
	cost       int32 // a guess at how hard it is to solve
}

const (
	maxPartTiles  = 1024
	maxAtlasBytes = 256 << 20
	maxPartValue  = math.MaxUint8 - 1
)

func newSearch(g BoardGame) *search { return &search{game: g, table: newTable(1 << 8)} }

func (s *search) closeMove() {
	s.moves = append(s.moves, outcome{first: int32(s.open), end: int32(len(s.parts))})
	s.open = len(s.parts)
}

// expand pushes the moves from a shape.
func (s *search) expand(at shape) {
	s.open = len(s.parts)
	if at.stride == 0 {
		s.expandLarge(s.atlas.region(at))
		return
	}
	before := len(s.moves)
	switch f := newFrame(at.stride); s.game {
	case DuelGame:
		s.duelMoves(f, at.tiles, 1<<at.from, 1<<at.to)
	case CramGame:
		s.cramMoves(f, at.tiles)
	case KaylesGame:
		s.kaylesMoves(f, at.tiles)
	}
	s.spend(len(s.moves) - before)
}

func (s *search) expandLarge(r region) {
	if len(r.tiles) > maxPartTiles {
		s.stop(TooLarge)
		return
	}
	for _, move := range s.game.moves(r) {
		if s.atlas.bytes > maxAtlasBytes {
			s.stop(OutOfMemory)
		}
		if !s.spend(len(r.tiles)) { // such a move costs about as much as that many small ones
			return
		}
		s.parts = append(s.parts, s.shapes(s.game.after(r, move))...)
		s.closeMove()
	}
}

func (s *search) shapes(parts []region) []shape {
	shapes := make([]shape, len(parts))
	for i, part := range parts {
		shapes[i] = s.atlas.shape(s.game, part)
	}
	return shapes
}

// value returns the value of a shape, or Unknown after a stop.
func (s *search) value(at shape) Value {
	s.is(at, math.MaxInt32)
	return Value(s.table.find(at).solved) - 1
}

// sumIs reports whether the parts, the largest first, add up to n. After a
// stop the answer means nothing.
func (s *search) sumIs(parts []shape, n int) bool {
	if len(parts) == 0 {
		return n == 0
	}
	for _, part := range parts[1:] {
		n ^= int(s.value(part))
	}
	return s.stopped == "" && s.is(parts[0], n)
}

// is reports whether the value of a shape is n. After a stop the answer means
// nothing, and nothing is noted.
func (s *search) is(at shape, n int) bool {
	known := *s.table.find(at)
	switch {
	case known.solved != 0:
		return int(known.solved)-1 == n
	case known.isNot>>uint(n)&1 != 0 || s.stopped != "":
		return false
	case s.game != DuelGame && at.stride != 0 && newFrame(at.stride).mirrored(at.tiles):
		s.note(at, 0, 0)
		return n == 0
	}
	parts, moves := len(s.parts), len(s.moves)
	s.expand(at)
	s.table.warm(s.parts[parts:])
	value, isNot := s.settle(s.moves[moves:], n, known.isNot)
	s.parts, s.moves = s.parts[:parts], s.moves[:moves]
	s.note(at, value, isNot)
	return int(value) == n
}

func (s *search) note(at shape, value Value, isNot uint32) {
	if value > maxPartValue {
		s.stop(TooLarge)
	}
	if s.stopped == "" && !s.table.put(at, uint8(value+1), isNot) {
		s.stop(OutOfMemory)
	}
}

// settle finds the value of a shape from its moves, or returns Unknown as soon
// as n is ruled out.
func (s *search) settle(moves []outcome, n int, isNot uint32) (Value, uint32) {
	for i := range moves {
		if s.recall(&moves[i]) {
			isNot |= 1 << uint(moves[i].known)
		}
	}
	if isNot>>uint(n)&1 != 0 {
		return Unknown, isNot
	}
	for i := 1; i < len(moves); i++ { // too few for a cleverer sort to pay
		m, j := moves[i], i
		for ; j > 0 && moves[j-1].cost > m.cost; j-- {
			moves[j] = moves[j-1]
		}
		moves[j] = m
	}
	// One move to n settles the question without the values below n.
	if n < 32 && s.reaches(moves, n) {
		return Unknown, isNot | 1<<n
	}
	for v := 0; v <= n && s.stopped == ""; v++ {
		if v == n && n < 32 || isNot>>uint(v)&1 == 0 && !s.reaches(moves, v) {
			return Value(v), isNot
		}
		isNot |= 1 << uint(v)
	}
	return Unknown, isNot
}

// reaches reports whether some move leads to the value v.
func (s *search) reaches(moves []outcome, v int) bool {
	for _, m := range moves {
		if s.sumIs(s.parts[m.first:m.end], v^int(m.known)) {
			return true
		}
	}
	return false
}

// recall folds the parts that are solved into m.known, puts the hardest of the
// others first, and reports whether none is left.
func (s *search) recall(m *outcome) bool {
	end := m.first
	for _, part := range s.parts[m.first:m.end] {
		known := s.table.find(part)
		if known.solved != 0 {
			m.known ^= int32(known.solved - 1)
			continue
		}
		s.parts[end] = part
		if cost := s.cost(part, known.isNot); end == m.first || cost > m.cost {
			m.cost = cost
			s.parts[m.first], s.parts[end] = part, s.parts[m.first]
		}
		end++
	}
	m.end = end
	return end == m.first
}

// cost guesses how hard a shape is to solve: harder with more tiles and more
// links between them, easier once some values are ruled out. It is positive.
func (s *search) cost(at shape, isNot uint32) int32 {
	cost := 4 * s.atlas.size(at)
	if t := at.tiles; at.stride != 0 {
		cost = cost/2 + bits.OnesCount64(t&(t>>1)) + bits.OnesCount64(t&(t>>at.stride))
	}
	if isNot != 0 {
		cost -= 6 + 4*bits.OnesCount32(isNot)
	}
	return int32(max(cost, 1))
}
