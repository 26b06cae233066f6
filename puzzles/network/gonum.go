package network

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/graph"
)

// FromGonum copies a gonum graph. Each edge, or each line of a multigraph,
// becomes a link, which is two-way unless the graph is directed. A node that is
// a [fmt.Stringer] gets that name.
//
// Of the options, only TwoWay and Weight apply: a graph without weights needs [Hops].
func FromGonum(g graph.Graph, o Options) (*Network, error) {
	if g == nil {
		return nil, errors.New("there is no graph")
	}
	n := &Network{Weight: "weight"}
	if o.Weight == Hops {
		n.Weight = Hops
	}
	sorted := func(all graph.Nodes) []graph.Node {
		nodes := graph.NodesOf(all)
		slices.SortFunc(nodes, func(a, b graph.Node) int { return cmp.Compare(a.ID(), b.ID()) })
		return nodes
	}
	nodes := sorted(g.Nodes())
	index := make(map[int64]int, len(nodes))
	for i, v := range nodes {
		node := Node{ID: strconv.FormatInt(v.ID(), 10)}
		if named, ok := v.(fmt.Stringer); ok {
			node.Name = named.String()
		}
		index[v.ID()], n.Nodes = i, append(n.Nodes, node)
	}
	_, directed := g.(graph.Directed)
	for _, u := range nodes {
		for _, v := range sorted(g.From(u.ID())) {
			if !directed && v.ID() < u.ID() {
				continue
			}
			lengths, err := gonumLengths(g, u.ID(), v.ID(), n.Weight == Hops)
			if err != nil {
				return nil, err
			}
			for _, length := range lengths {
				if !(length >= 0) {
					return nil, fmt.Errorf("the edge from %d to %d has the weight %v", u.ID(), v.ID(), length)
				}
				n.Links = append(n.Links, Link{From: index[u.ID()], To: index[v.ID()], Length: Length(length), TwoWay: o.TwoWay || !directed})
			}
		}
	}
	return n, n.check()
}

// gonumLengths returns the length of each link from u to v, shortest first.
func gonumLengths(g graph.Graph, u, v int64, hops bool) (lengths []float64, err error) {
	if multi, ok := g.(graph.Multigraph); ok && hops {
		return slices.Repeat([]float64{1}, len(graph.LinesOf(multi.Lines(u, v)))), nil
	} else if hops {
		return []float64{1}, nil
	}
	switch g := g.(type) {
	case graph.WeightedMultigraph:
		for _, line := range graph.WeightedLinesOf(g.WeightedLines(u, v)) {
			lengths = append(lengths, line.Weight())
		}
		slices.Sort(lengths)
		return lengths, nil
	case graph.Weighted:
		return []float64{g.WeightedEdge(u, v).Weight()}, nil
	}
	return nil, errors.New("the graph has no weights: to count links, set Weight to network.Hops")
}
