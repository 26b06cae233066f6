package board

import (
	"math"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
)

// arrangeRooms places rooms that are not tiles, about one unit apart, with
// none left of or above the origin.
func arrangeRooms(r *belief.Rooms) []figure.Point {
	n := r.Len()
	near := make([][]int, n)
	for room := range n {
		for _, next := range r.Doors(room) {
			if next != room {
				near[room], near[next] = append(near[room], next), append(near[next], room)
			}
		}
	}
	ends := 0
	for room := range near {
		slices.Sort(near[room])
		near[room] = slices.Compact(near[room])
		ends += len(near[room])
	}
	var at []figure.Point
	switch {
	case n > mostDrawnRooms:
		side := int(math.Ceil(math.Sqrt(float64(n))))
		for room := range n {
			at = append(at, figure.Point{X: float64(room % side), Y: float64(room / side)})
		}
	case ends == 2*(n-1) && !slices.Contains(hopsFrom(near, 0), -1):
		at = arrangeTree(near)
	default:
		at = arrangeByStress(near)
	}
	least := at[0]
	for _, p := range at {
		least = figure.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}
	}
	for i := range at {
		at[i] = at[i].Add(-least.X, -least.Y)
	}
	return at
}

// With more rooms than this, doors would be a tangle: rooms go in rows without them.
const mostDrawnRooms = 200

// hopsFrom gives -1 for a room that cannot be reached.
func hopsFrom(near [][]int, from int) []int {
	hops := slices.Repeat([]int{-1}, len(near))
	hops[from] = 0
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range near[queue[0]] {
			if hops[next] < 0 {
				hops[next], queue = hops[queue[0]]+1, append(queue, next)
			}
		}
	}
	return hops
}

// arrangeTree gives each leaf a lane, and lays the tree's longer side across the page.
func arrangeTree(near [][]int) []figure.Point {
	at, depth, lanes := make([]figure.Point, len(near)), hopsFrom(near, 0), 0
	var place func(room int)
	place = func(room int) {
		first := lanes
		for _, next := range near[room] {
			if depth[next] > depth[room] {
				place(next)
			}
		}
		lanes = max(lanes, first+1)
		at[room] = figure.Point{X: float64(first+lanes-1) / 2, Y: float64(depth[room])}
	}
	place(0)
	if slices.Max(depth) >= lanes {
		for i, p := range at {
			at[i] = figure.Point{X: p.Y, Y: p.X}
		}
	}
	return at
}

// arrangeByStress starts from a circle, and moves each room in turn to where
// its distances on the page best match those through the doors.
func arrangeByStress(near [][]int) []figure.Point {
	n := len(near)
	at, hops := make([]figure.Point, n), make([][]int, n)
	apart := 2
	for room := range at {
		sin, cos := math.Sincos(2 * math.Pi * float64(room) / float64(n))
		at[room], hops[room] = figure.Point{X: sin * float64(n) / 6, Y: -cos * float64(n) / 6}, hopsFrom(near, room)
		apart = max(apart, slices.Max(hops[room]))
	}
	for range 150 {
		for room := range at {
			var sum figure.Point
			weights := 0.0
			for other, d := range hops[room] {
				if d < 0 {
					d = apart
				}
				if d > 0 && at[other] != at[room] {
					wanted, weight := at[other].Toward(at[room], float64(d)), 1/float64(d*d)
					sum, weights = sum.Add(wanted.X*weight, wanted.Y*weight), weights+weight
				}
			}
			if weights > 0 {
				at[room] = figure.Point{X: sum.X / weights, Y: sum.Y / weights}
			}
		}
	}
	return at
}
