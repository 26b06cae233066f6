package interdict

import (
	"math/bits"
	"os"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict/internal/flood"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func knob(name string, d int) int {
	if v, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return v
	}
	return d
}

var (
	kB     = knob("KB", 6)
	kToll  = knob("P", 16)
	kToll2 = knob("P2", 2)
	kMF    = knob("MF", 3)
	kMFP   = knob("MFP", 6)
	kReuse = knob("RU", 6)
	kOrd   = knob("ORD", 4)
	kShare = knob("SH", 30)
	kCorr  = knob("CO", 1)
	kX     = knob("X", 0)
	kY     = knob("Y", 0)
)

type route struct {
	tiles  flood.Set
	length int
}

type bundle struct {
	routes []*route
	own    []route
	alive  []*route
}

type bundles struct {
	ground
	levels             [][]bundle
	used, need, plain, tmp  flood.Set
	floor flood.Set
	heat               []int32
	keys               []int64
	floods             int64
	last int32
}

func newBundles(m *maze.Maze) *bundles {
	t := &bundles{ground: newGround(m), last: -1}
	t.used, t.need, t.plain, t.tmp, t.floor = t.board.NewSet(), t.board.NewSet(), t.board.NewSet(), t.board.NewSet(), t.board.NewSet()
	copy(t.floor, t.free)
	t.heat = make([]int32, len(t.spot))
	t.levels = make([][]bundle, kB+3)
	for k := range t.levels {
		t.levels[k] = make([]bundle, len(t.legs))
		for l := range t.legs {
			b := &t.levels[k][l]
			b.own = make([]route, k+3)
			for i := range b.own {
				b.own[i].tiles = t.board.NewSet()
			}
		}
	}
	return t
}

func (t *bundles) routes() int64 { return t.floods }

func (t *bundles) close(e int32) { t.toggle(e); t.last = e }
func (t *bundles) reopen(e int32) { t.toggle(e); t.last = -1 }

func (t *bundles) corridor(e int32) bool {
	return bits.OnesCount8(t.rings[t.spot[e]]&0x55) >= 2
}

func (t *bundles) twin(e int32) bool {
	if !t.corridor(e) {
		return false
	}
	d := [4]int32{-t.cols, 1, t.cols, -1}
	for i := range 4 {
		at, dir := e, i
		if t.rings[t.spot[e]]>>(2*i)&1 != 0 {
			continue
		}
		for need := 3; ; need = 2 {
			at += d[dir]
			b := t.board.Bit[at]
			r := t.rings[t.spot[at]] & 0x55
			if !t.floor.Has(b) || bits.OnesCount8(r) < need {
				break
			}
			if !t.free.Has(b) {
				return true
			}
			r |= 1 << (2 * (dir ^ 2))
			if r == 0x55 {
				break
			}
			dir = bits.TrailingZeros8(^r&0x55) / 2
		}
	}
	return false
}

func (t *bundles) examine(left, best float64, need []int32) (float64, []int32) {
	if left < 0 {
		total := 0
		for l := range t.legs {
			n := t.board.Shortest(&t.legs[l], nil)
			if n < 0 {
				return sealed, need
			}
			total += n
		}
		return float64(total), need
	}
	if kCorr > 0 && t.last >= 0 && t.twin(t.last) {
		return 0, need
	}
	walls := int(left)
	k := min(walls, kB+1)
	level, parent := t.levels[k], t.levels[k+1]
	T := int(best)
	total := 0
	var exact uint64
	for l := range level {
		b := &level[l]
		b.alive = b.alive[:0]
		var base *route
		if k <= kReuse {
			for _, r := range parent[l].routes {
				if !r.tiles.Meets(t.walls) {
					b.alive = append(b.alive, r)
					if base == nil || r.length < base.length {
						base = r
					}
				}
			}
			if k == 0 && base == nil && b.own[0].length > 0 && !b.own[0].tiles.Meets(t.walls) {
				base = &b.own[0]
			}
		}
		if base == nil {
			base = &b.own[0]
			t.floods++
			if base.length = t.board.Shortest(&t.legs[l], base.tiles); base.length < 0 {
				return sealed, need
			}
			exact |= 1 << l
		}
		b.routes = append(b.routes[:0], base)
		total += base.length
	}
	for l := range level {
		if total <= T-kX*k {
			break
		}
		if b := &level[l]; exact>>l&1 == 0 {
			total -= b.routes[0].length
			t.floods++
			b.own[0].length = t.board.Shortest(&t.legs[l], b.own[0].tiles)
			b.routes[0] = &b.own[0]
			total += b.own[0].length
		}
	}
	if k == 0 {
		return float64(total), need
	}
	slack := max(T-total, 0)
	needs, used, free := t.need, t.used, t.tmp
	copy(free, t.free)
	clear(needs)
	for l := range level {
		b := &level[l]
		base := b.routes[0]
		limit := base.length + min(slack, slack*kShare/10/(len(level)-l))
		if l == len(level)-1 {
			limit = base.length + slack
		}
		longest := base.length
		fresh := 1
		first := base
		if k >= kMF {
			r := &b.own[fresh]
			for _, toll := range [2]int{kMFP, 2} {
				t.floods++
				if r.length = t.board.Shy(&t.legs[l], free, toll, r.tiles); r.length <= limit {
					first, longest = r, r.length
					b.routes[0] = r
					fresh++
					break
				}
			}
		}
		for i := range used {
			used[i] = first.tiles[i] & free[i]
		}
		nUsed := count(used)
		ok := k <= kB
		if ok && nUsed > 0 {
			clear(t.plain)
			for _, r := range b.alive {
				if r != first && len(b.routes) <= k && r.length <= limit && !r.tiles.Meets(used) {
					b.routes = append(b.routes, r)
					longest = max(longest, r.length)
					for i := range used {
						used[i] |= r.tiles[i] & free[i]
					}
				}
			}
			for len(b.routes) <= k {
				r := &b.own[fresh]
				fresh++
				t.floods++
				if r.length = t.board.Shy(&t.legs[l], used, kToll, r.tiles); r.length > limit && kToll2 > 0 {
					t.floods++
					r.length = t.board.Shy(&t.legs[l], used, kToll2, r.tiles)
				}
				if r.length > limit {
					ok = false
					break
				}
				b.routes = append(b.routes, r)
				longest = max(longest, r.length)
				for i := range used {
					t.plain[i] |= used[i] & r.tiles[i]
					used[i] = (used[i] | r.tiles[i]&free[i]) &^ t.plain[i]
				}
			}
			if ok && count(t.plain) >= nUsed {
				ok = false
			}
			if ok {
				for i := range used {
					needs[i] |= t.plain[i]
					free[i] &^= t.plain[i]
				}
			}
		}
		if !ok {
			longest = first.length
			for i := range used {
				needs[i] |= first.tiles[i] & free[i]
				free[i] &^= first.tiles[i]
			}
		}
		slack -= longest - base.length
	}
	keys := t.keys[:0]
	for i, w := range needs {
		for ; w != 0; w &= w - 1 {
			e := t.board.Tile[i<<6+bits.TrailingZeros64(w)]
			r := t.rings[t.spot[e]]
			arcs := int64(bits.OnesCount8(r &^ bits.RotateLeft8(r, 1)))
			var key int64
			if kY == 0 || k == kY {
				t.heat[e]++
			}
			switch kOrd {
			case 0:
				key = arcs << 30
			case 1:
				key = arcs<<30 + int64(t.heat[e])
			case 2:
				key = int64(t.heat[e])
			case 3:
				key = int64(pinch[r])<<30 + int64(t.heat[e])
			case 4:
				key = (int64(pinch[r])*3 + 1) * int64(t.heat[e]+1)
			}
			key = key<<24 | int64(e)
			j := len(keys)
			keys = append(keys, key)
			for ; j > 0 && keys[j-1] < key; j-- {
				keys[j] = keys[j-1]
			}
			keys[j] = key
		}
	}
	for _, key := range keys {
		need = append(need, int32(key&(1<<24-1)))
	}
	t.keys = keys
	return float64(total), need
}

var pinch = func() (p [256]uint8) {
	for i := range p {
		r := uint8(i)
		// corners between two blocked sides do not matter
		r |= bits.RotateLeft8(r, 1) & bits.RotateLeft8(r, -1) & 0xaa
		p[i] = uint8(min(bits.OnesCount8(r&^bits.RotateLeft8(r, 1)), 2))
	}
	return p
}()

func count(s flood.Set) (n int) {
	for _, w := range s {
		n += bits.OnesCount64(w)
	}
	return n
}
