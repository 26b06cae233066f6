package interdict

import (
	"math/bits"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict/internal/flood"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// bundles is the fast terrain, for mazes whose walk is a sum of legs with
// fixed ends.
//
// With k walls left, take k+1 routes for each leg, such that the longest of
// each together are no longer than the best plan. A better plan must cut all
// the routes of some leg, so it has a wall that cuts two. The need is therefore
// only the tiles where routes overlap: the bottlenecks, not the whole route.
//
// Most of a node's routes survive the next wall, so children borrow them.
type bundles struct {
	ground
	order order

	// levels[k] holds the bundles of the latest node with k walls left. Any of
	// its routes that misses the walls is good for any node, so it is no more
	// than a cache. The last level stays empty.
	levels [widest + 3][]bundle

	need, loose, used, shared flood.Set
	floods                    int64
	testimony
}

const (
	// widest is the most walls for which a bundle pays. Beyond it, a grid has
	// no room for so many routes.
	widest = 6
	// choosy is the fewest walls left at which it pays to search for a first
	// route that keeps to kept tiles.
	choosy = 3

	// Tolls, in steps, on a tile that a route should avoid. If the route comes
	// out too long, the search is made again with lowToll.
	overlapToll, freeToll, lowToll = 16, 6, 2
)

type route struct {
	tiles  flood.Set
	length int
	serial int64 // the count of floods when it was found
	number int   // in the certificate
}

// A bundle is the routes of one leg at one node.
type bundle struct {
	routes   []*route // its own, or borrowed
	borrowed []*route // the parent's routes that miss the walls
	own      []route  // own[0] is for a shortest route
	spent    int      // of own
	shortest bool     // routes[0] is known to be a shortest route
}

func newBundles(m *maze.Maze) *bundles {
	t := &bundles{ground: newGround(m)}
	t.order = newOrder(&t.ground)
	t.need, t.loose, t.used, t.shared = t.board.NewSet(), t.board.NewSet(), t.board.NewSet(), t.board.NewSet()
	for k := range t.levels {
		t.levels[k] = make([]bundle, len(t.legs))
	}
	return t
}

func (t *bundles) routes() int64 { return t.floods }

func (t *bundles) examine(left, best float64, need []int32) (float64, []int32) {
	if left < 0 {
		return t.measure(), need
	}
	if t.twin = t.hasTwin(); t.twin {
		return sealed, need
	}
	k := min(int(left), widest+1)
	t.level = t.levels[k]
	length := t.firstRoutes(k, int(best))
	if length == flood.None {
		return sealed, need
	}
	if k > 0 {
		t.findNeed(k, max(int(best)-length, 0))
		need = t.order.appendTiles(need, t.need)
	}
	return float64(length), need
}

// firstRoutes gives each leg a route and returns their total, which is exact
// if it is over best.
func (t *bundles) firstRoutes(k, best int) (total int) {
	level, parent := t.level, t.levels[k+1]
	for l := range level {
		b := &level[l]
		if b.own == nil {
			t.furnish(b, k)
		}
		var first *route
		b.borrowed, b.spent, b.shortest = b.borrowed[:0], 1, false
		for _, r := range parent[l].routes {
			if !r.tiles.Meets(t.walls) {
				if b.borrowed = append(b.borrowed, r); first == nil || r.length < first.length {
					first = r
				}
			}
		}
		if sibling := &b.own[0]; k == 0 && first == nil && sibling.serial > 0 && !sibling.tiles.Meets(t.walls) {
			first = sibling
		}
		if first == nil {
			if first = t.shortest(b, l); first == nil {
				t.sealedLeg = l
				return flood.None
			}
		}
		b.routes = append(b.routes[:0], first)
		total += first.length
	}
	for l := 0; total > best && l < len(level); l++ {
		if b := &level[l]; !b.shortest {
			total -= b.routes[0].length
			b.routes[0] = t.shortest(b, l)
			total += b.routes[0].length
		}
	}
	t.sealedLeg = flood.None
	return total
}

func (t *bundles) furnish(b *bundle, k int) {
	b.own = make([]route, k+2)
	for i := range b.own {
		b.own[i].tiles = t.board.NewSet()
	}
}

func (t *bundles) shortest(b *bundle, leg int) *route {
	t.floods++
	r := &b.own[0]
	length := t.board.Shortest(&t.legs[leg], r.tiles)
	if length == flood.None {
		return nil
	}
	r.length, r.serial, b.shortest = length, t.floods, true
	return r
}

// shy returns a route of at most limit steps that avoids the shunned tiles
// where it can, or nil.
func (t *bundles) shy(b *bundle, leg int, shun flood.Set, toll, limit int) *route {
	r := &b.own[b.spent]
	for _, toll := range [2]int{toll, lowToll} {
		t.floods++
		r.length, r.serial = t.board.Shy(&t.legs[leg], shun, toll, r.tiles), t.floods
		if r.length <= limit {
			b.spent++
			return r
		}
	}
	return nil
}

// findNeed sets t.need. Each leg in turn may spend what is left of the slack on
// longer routes, and passes for free through the need of the legs before it.
func (t *bundles) findNeed(k, slack int) {
	need := t.need
	loose := t.loose[:len(need)] // free, and not yet in the need
	for i, free := range t.free[:len(need)] {
		need[i], loose[i] = 0, free
	}
	for l := range t.level {
		b := &t.level[l]
		limit := b.routes[0].length + slack
		if k >= choosy {
			if r := t.shy(b, l, loose, freeToll, limit); r != nil {
				b.routes[0] = r
			}
		}
		cut, longest := b.routes[0].tiles, b.routes[0].length
		if k <= widest && cut.Meets(loose) {
			if length := t.widen(b, l, k, limit); length != flood.None {
				cut, longest = t.shared, length
			} else {
				b.routes = b.routes[:1]
			}
		}
		for i, tiles := range cut[:len(need)] {
			need[i] |= tiles & loose[i]
			loose[i] &^= tiles
		}
		slack = limit - longest
	}
}

// widen brings a bundle to k+1 routes, sets t.shared to their overlap and
// returns the length of the longest. It fails if that is no better than the
// first route alone.
func (t *bundles) widen(b *bundle, leg, k, limit int) (longest int) {
	first, used := b.routes[0], t.used
	loose, shared := t.loose[:len(used)], t.shared[:len(used)]
	gain := 0 // the need of the first route alone, less the overlap
	for i, tiles := range first.tiles[:len(used)] {
		used[i], shared[i] = tiles&loose[i], 0
		gain += bits.OnesCount64(used[i])
	}
	longest = first.length
	for borrowed := b.borrowed; len(b.routes) <= k; {
		var r *route
		if len(borrowed) > 0 {
			if r, borrowed = borrowed[0], borrowed[1:]; r.length > limit || r.tiles.Meets(used) {
				continue
			}
		} else if r = t.shy(b, leg, used, overlapToll, limit); r == nil {
			return flood.None
		}
		b.routes, longest = append(b.routes, r), max(longest, r.length)
		for i, tiles := range r.tiles[:len(used)] {
			gain -= bits.OnesCount64(used[i] & tiles)
			shared[i] |= used[i] & tiles
			used[i] = (used[i] | tiles&loose[i]) &^ shared[i]
		}
		if gain <= 0 {
			return flood.None
		}
	}
	return longest
}
