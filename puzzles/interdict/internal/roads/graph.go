// Package roads finds routes through a network, very many times over.
//
// A [Graph] is a problem packed into arrays, with each node's distance to each
// destination while nothing has failed. Failures only lengthen routes, so those
// distances guide every later search (A*), which then touches only the nodes
// near a good route. A [Router] is one thread's scratch space for them.
package roads

import (
	"context"
	"fmt"
	"math"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/queue"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

// An Arc leads from one node to another, and fails with its element.
type Arc struct {
	From, To int32
	Element  int32
	Length   float64
}

// A Trip is a network's trip in the graph's own node numbers.
type Trip struct {
	From, To int32
	Weight   float64
	guide    []float64 // by node: the distance to To
}

// A Graph never changes, so threads share it.
type Graph struct {
	Arcs  []Arc // in the order of From
	Trips []Trip

	// By element. One more stands last, for the arcs that cannot fail.
	Cost []float64 // infinite if it cannot fail, or has no arc
	Harm []float64 // what its failure adds to an arc: infinite for a closure

	Cheapest, Dearest, TotalCost float64 // of the elements that can fail

	first           []int32 // by node, into Arcs
	firstBack, back []int32 // the arcs into each node
}

// MaxGuides limits destinations times nodes, which take eight bytes each.
const MaxGuides = 100_000_000

var infinity = math.Inf(1)

// New packs a checked problem. With shrink, it drops dead ends and keeps one
// element of each chain, which leaves the worst damage as it is.
func New(ctx context.Context, p network.Problem, shrink bool) (*Graph, error) {
	n, can := p.Network, p.Fallible()
	safe := int32(len(can))
	g := &Graph{Cost: make([]float64, safe+1), Harm: make([]float64, safe+1), Cheapest: infinity}

	// Routes arrive at a twin of a NoThrough node, from which nothing leads on.
	nodes, arrival := len(n.Nodes), make([]int32, len(n.Nodes))
	for v := range arrival {
		if arrival[v] = int32(v); n.Nodes[v].NoThrough {
			arrival[v] = int32(nodes)
			nodes++
		}
	}
	ways := p.Arcs()
	arcs := make([]Arc, len(ways))
	for i, a := range ways {
		l := &n.Links[a.Link]
		arcs[i] = Arc{int32(a.From), arrival[a.To], safe, float64(l.Length)}
		harm := infinity
		if p.Failure == network.DelayLinks {
			harm = float64(l.Delay)
		}
		if can[a.Element] && harm > 0 {
			arcs[i].Element, g.Harm[a.Element], g.Cost[a.Element] = int32(a.Element), harm, p.Cost(a.Element)
		}
	}
	g.Cost[safe] = infinity
	for _, t := range p.Trips {
		g.Trips = append(g.Trips, Trip{From: int32(t.From), To: arrival[t.To], Weight: t.Weight})
	}
	if shrink {
		arcs, nodes = g.shrink(arcs, nodes, p.Failure)
	}
	g.pack(arcs, nodes)
	return g, g.findGuides(ctx)
}

func (g *Graph) pack(arcs []Arc, nodes int) {
	var order []int32
	g.first, order = queue.Group(nodes, len(arcs), func(i int) int { return int(arcs[i].From) })
	g.Arcs = make([]Arc, len(arcs))
	present := make([]bool, len(g.Cost))
	for i, from := range order {
		g.Arcs[i], present[arcs[from].Element] = arcs[from], true
	}
	g.firstBack, g.back = queue.Group(nodes, len(arcs), func(i int) int { return int(g.Arcs[i].To) })
	for e, cost := range g.Cost {
		if !present[e] {
			g.Cost[e] = infinity
		} else if cost < infinity {
			g.Cheapest, g.Dearest, g.TotalCost = min(g.Cheapest, cost), max(g.Dearest, cost), g.TotalCost+cost
		}
	}
}

// Nodes returns how many nodes the graph has.
func (g *Graph) Nodes() int { return len(g.first) - 1 }

// Turn returns an arc's number among those that leave its node. Unless the graph
// is shrunk, they are in the order of [network.Problem.Arcs].
func (g *Graph) Turn(arc int32) int { return int(arc - g.first[g.Arcs[arc].From]) }

func (g *Graph) findGuides(ctx context.Context) error {
	guides := map[int32][]float64{}
	for _, t := range g.Trips {
		guides[t.To] = nil
	}
	if int64(len(guides))*int64(g.Nodes()) > MaxGuides {
		return fmt.Errorf("%d destinations times %d nodes is more than the limit of %d: use fewer trips", len(guides), g.Nodes(), MaxGuides)
	}
	for i, t := range g.Trips {
		if guides[t.To] == nil {
			if len(guides) > 1 && ctx.Err() != nil {
				return ctx.Err()
			}
			guides[t.To] = g.distancesTo(t.To)
		}
		g.Trips[i].guide = guides[t.To]
	}
	return nil
}

func (g *Graph) distancesTo(to int32) []float64 {
	distance := make([]float64, g.Nodes())
	for v := range distance {
		distance[v] = infinity
	}
	distance[to] = 0
	for open := (queue.Heap{{Node: to}}); len(open) > 0; {
		at := open.Pop()
		if at.Key > distance[at.Node] {
			continue
		}
		for _, i := range g.back[g.firstBack[at.Node]:g.firstBack[at.Node+1]] {
			if a := &g.Arcs[i]; at.Key+a.Length < distance[a.From] {
				distance[a.From] = at.Key + a.Length
				open.Push(distance[a.From], a.From)
			}
		}
	}
	return distance
}

// Longest returns a length that no route exceeds: it leaves each node at most
// once, by its longest arc.
func (g *Graph) Longest() float64 {
	sum := 0.0
	for v := range g.Nodes() {
		longest := 0.0
		for _, a := range g.Arcs[g.first[v]:g.first[v+1]] {
			if harm := g.Harm[a.Element]; harm < infinity {
				a.Length += harm
			}
			longest = max(longest, a.Length)
		}
		sum += longest
	}
	return sum
}
