package grundy

import "math/bits"

// A note is what is known of one shape, in 16 bytes.
type note struct {
	tiles            uint64 // zero in a free slot
	stride, from, to uint8
	solved           uint8  // the value plus one, or zero
	isNot            uint32 // values that are ruled out, one bit each
}

// A table is a hash table of notes, with linear probing. It forgets nothing.
type table struct {
	notes []note
	shift uint
	used  int
	most  int // the size past which it does not grow

	warmed uint64 // keeps the compiler from dropping the loads of warm
}

const maxNotes = 1 << 26 // 1 GB

func newTable(size, most int) table {
	notes := make([]note, size)
	askForHugePages(notes)
	return table{notes: notes, most: most, shift: uint(64 - bits.TrailingZeros(uint(size)))}
}

func (t *table) home(s shape) int {
	h := (s.tiles ^ s.tiles>>29 + uint64(s.from)<<40 + uint64(s.to)<<48) * 0x9e3779b97f4a7c15
	return int(h >> (t.shift & 63))
}

// find returns the shape's note, or the blank slot where it would go.
func (t *table) find(s shape) *note {
	for i := t.home(s); ; i = (i + 1) & (len(t.notes) - 1) {
		n := &t.notes[i]
		if n.tiles == 0 || n.tiles == s.tiles && n.stride == s.stride && n.from == s.from && n.to == s.to {
			return n
		}
	}
}

// warm draws the shapes' slots into the processor's cache. These loads overlap,
// where those of find would wait for one another.
func (t *table) warm(shapes []shape) {
	var sum uint64
	for _, s := range shapes {
		sum += t.notes[t.home(s)].tiles
	}
	t.warmed = sum
}

// put stores what is known of a shape, and reports whether there was room.
func (t *table) put(s shape, solved uint8, isNot uint32) bool {
	if t.used > len(t.notes)/3*2 && len(t.notes) < t.most {
		old := *t
		*t = newTable(2*len(old.notes), old.most)
		t.used = old.used
		for _, n := range old.notes {
			if n.tiles != 0 {
				*t.find(shape{n.tiles, n.stride, n.from, n.to}) = n
			}
		}
	}
	n := t.find(s)
	if n.tiles == 0 {
		if t.used >= t.most/4*3 {
			return false
		}
		t.used++
	}
	*n = note{s.tiles, s.stride, s.from, s.to, solved, isNot}
	return true
}
