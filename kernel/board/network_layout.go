package board

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

// placeNodes gives every node a place. The file's own are kept if at least half
// of the nodes have one; mapped says so.
func placeNodes(n *network.Network) (places []network.Point, mapped bool) {
	near := make([][]int, len(n.Nodes))
	for _, l := range n.Links {
		if l.From != l.To {
			near[l.From], near[l.To] = append(near[l.From], l.To), append(near[l.To], l.From)
		}
	}
	places = make([]network.Point, len(n.Nodes))
	var known []int
	for v, node := range n.Nodes {
		if node.At != nil {
			places[v], known = *node.At, append(known, v)
		}
	}
	if len(known) == 0 || 2*len(known) < len(n.Nodes) {
		return layOut(near), false
	}
	if len(known) < len(n.Nodes) {
		settleAmong(n, near, known, places)
	}
	return places, true
}

// settleAmong puts each node that has no place amid its neighbours.
func settleAmong(n *network.Network, near [][]int, known []int, places []network.Point) {
	box := emptyBox()
	placed := make([]bool, len(places))
	for _, v := range known {
		box, placed[v] = box.with(places[v]), true
	}
	for next := 0; next < len(known); next++ {
		for _, v := range near[known[next]] {
			if !placed[v] {
				places[v], placed[v], known = places[known[next]], true, append(known, v)
			}
		}
	}
	aside := box.span() / 200
	for range 20 {
		for v, node := range n.Nodes {
			if node.At != nil {
				continue
			}
			middle := box.low
			if placed[v] {
				middle = network.Point{}
				for _, u := range near[v] {
					middle.X, middle.Y = middle.X+places[u].X/float64(len(near[v])), middle.Y+places[u].Y/float64(len(near[v]))
				}
			}
			sin, cos := math.Sincos(float64(v))
			places[v] = network.Point{X: middle.X + aside*cos, Y: middle.Y + aside*sin}
		}
	}
}

// layOut places nodes so that distance on the page follows distance in hops. It
// measures hops from a few far-flung pivots only, which keeps it linear in the
// size of the network, and takes the two directions in which those vary most.
func layOut(near [][]int) []network.Point {
	n := len(near)
	places := make([]network.Point, n)
	if n < 3 {
		for v := range places {
			places[v].X = float64(v)
		}
		return places
	}
	bridgeIslands(near)
	count := min(n, 40)
	if n <= 400 {
		count = n
	}
	pivots, hops := []int{0}, [][]int{hopsFrom(near, 0)}
	for nearest := slices.Clone(hops[0]); len(pivots) < count; {
		far := slices.Index(nearest, slices.Max(nearest))
		pivots, hops = append(pivots, far), append(hops, hopsFrom(near, far))
		for v, d := range hops[len(hops)-1] {
			nearest[v] = min(nearest[v], d)
		}
	}
	project(hops[:min(count, 40)], places)
	if n <= 5000 {
		relax(near, pivots, hops, places)
	}
	return places
}

// bridgeIslands ties each island to the first, so that all hops are finite.
func bridgeIslands(near [][]int) {
	seen := make([]bool, len(near))
	for start := range near {
		if seen[start] {
			continue
		}
		seen[start] = true
		for open := []int{start}; len(open) > 0; open = open[1:] {
			for _, v := range near[open[0]] {
				if !seen[v] {
					seen[v], open = true, append(open, v)
				}
			}
		}
		if start > 0 {
			near[0], near[start] = append(near[0], start), append(near[start], 0)
		}
	}
}

// project is multidimensional scaling on the pivots' columns alone.
func project(hops [][]int, places []network.Point) {
	k, n := len(hops), len(places)
	squares := mat.NewDense(k, n, nil)
	byNode := make([]float64, n)
	for p, row := range hops {
		mean, cells := 0.0, squares.RawRowView(p)
		for v, d := range row {
			cells[v] = float64(d) * float64(d)
			mean += cells[v] / float64(n)
		}
		for v := range cells {
			cells[v] -= mean
			byNode[v] += cells[v] / float64(k)
		}
	}
	squares.Apply(func(_, v int, x float64) float64 { return x - byNode[v] }, squares)
	var product mat.SymDense
	var eigen mat.EigenSym
	if product.SymOuterK(1, squares); !eigen.Factorize(&product, true) {
		return
	}
	var vectors, along mat.Dense
	eigen.VectorsTo(&vectors)
	along.Mul(vectors.Slice(0, k, k-2, k).T(), squares)
	// A projection grows with the square of the spread in its direction.
	values := eigen.Values(nil)
	flatten := math.Pow(values[k-1]/max(values[k-2], values[k-1]*1e-4), 0.25)
	for v := range places {
		places[v] = network.Point{X: along.At(1, v), Y: along.At(0, v) * flatten}
	}
}

// relax pulls pairs of nodes to their distance in hops, ever more gently, which
// opens up the knots that the projection leaves.
func relax(near [][]int, pivots []int, hops [][]int, places []network.Point) {
	type pair struct {
		a, b         int
		hops, weight float64
	}
	var pairs []pair
	widest, box := 1.0, emptyBox()
	for p, pivot := range pivots {
		for v, d := range hops[p] {
			if d := float64(d); d > 1 {
				pairs, widest = append(pairs, pair{v, pivot, d, min(float64(len(near)/len(pivots)), d) / (d * d)}), max(widest, d)
			}
		}
	}
	for v, others := range near {
		for i, u := range others {
			pairs = append(pairs, pair{v, u, 1, 1})
			if w := others[(i+1)%len(others)]; w != u && len(pivots) < len(near) {
				pairs = append(pairs, pair{u, w, 1.7, 0.25}, pair{w, u, 1.7, 0.25})
			}
		}
		box = box.with(places[v])
	}
	random := rand.New(rand.NewPCG(1, 1))
	scale := widest / max(box.high.X-box.low.X, 1e-9)
	for v, at := range places {
		places[v] = network.Point{X: at.X*scale + random.Float64()/10, Y: at.Y*scale + random.Float64()/10}
	}
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	for step := 4.0; step > 0.03; step *= 0.88 {
		for _, p := range pairs {
			a, b := &places[p.a], places[p.b]
			dx, dy := a.X-b.X, a.Y-b.Y
			apart := max(math.Sqrt(dx*dx+dy*dy), 1e-9)
			pull := min(step*p.weight, 1) * (apart - p.hops) / apart / 2
			a.X, a.Y = a.X-pull*dx, a.Y-pull*dy
		}
	}
}

// A mapBox is a rectangle in a network's own coordinates.
type mapBox struct{ low, high network.Point }

func emptyBox() mapBox {
	return mapBox{network.Point{X: math.Inf(1), Y: math.Inf(1)}, network.Point{X: math.Inf(-1), Y: math.Inf(-1)}}
}

func (b mapBox) with(p network.Point) mapBox {
	return mapBox{network.Point{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y)}, network.Point{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y)}}
}

func (b mapBox) span() float64 { return max(b.high.X-b.low.X, b.high.Y-b.low.Y) }
