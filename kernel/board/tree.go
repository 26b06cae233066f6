package board

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Branching returns a stepper through a search tree. Each frame shows one node
// on the board, beside the tree as far as it has grown.
func Branching(t interdict.Trace) *Stepper {
	s := &Stepper{Title: fmt.Sprintf("Branch and bound: %s for %s", figure.Count(len(t.Nodes), "node"), figure.Count(t.Budget, "wall"))}
	if t.Budget == maze.Unlimited {
		s.Title = "Branch and bound: " + figure.Count(len(t.Nodes), "node")
	}
	tree, best := newTree(t), 0
	for i, n := range t.Nodes {
		caption := nodeStory(n, t.Nodes[best].Length)
		if n.Length > t.Nodes[best].Length {
			best = i
		}
		s.Add(figure.Beside(nodeBoard(t, n, t.Nodes[best].Length), tree.figure(i, i, best)), caption)
	}
	if len(t.Nodes) > 0 {
		n := t.Nodes[t.Best]
		n.Kept, n.Tries = nil, nil
		s.Add(figure.Beside(nodeBoard(t, n, n.Length), tree.figure(len(t.Nodes)-1, t.Best, t.Best)),
			fmt.Sprintf("Every branch has ended, so no plan beats %s: the best one met is optimal.", figure.Count(n.Length, "step")))
	}
	return s
}

func nodeBoard(t interdict.Trace, n interdict.Node, best int) *Board {
	walk, _ := t.Maze.Walk(n.Walls...)
	var routes [][]maze.Pos
	for _, leg := range walk.Legs {
		routes = append(routes, leg.Route)
	}
	route := Route("route to hit", figure.Blue, routes...)
	b := New(t.Maze, Tint("kept open", figure.Green, n.Kept...), Walls(n.Walls...), Marks("to try", Ring(figure.Vermilion), n.Tries...),
		route, oldRoute("spare route", n.Spares...))
	b.Title, b.Subtitle = figure.Count(n.Length, "step"), fmt.Sprint("Best so far: ", best)
	if n.Route == nil {
		b.Title = "Sealed"
	}
	b.TileSize = min(48, 300/float64(t.Maze.Cols()))
	return b
}

// nodeStory says how the search came to a node, and what it does next.
func nodeStory(n interdict.Node, best int) string {
	story := "With no walls the hero takes " + figure.Count(n.Length, "step") + ". "
	if last := len(n.Walls) - 1; last >= 0 {
		story = fmt.Sprintf("A wall at %v: %s. ", n.Walls[last], figure.Count(n.Length, "step"))
		if n.Route == nil {
			story = fmt.Sprintf("A wall at %v seals the maze. ", n.Walls[last])
		} else if n.Length > best {
			story = fmt.Sprintf("A wall at %v: %s, the best so far. ", n.Walls[last], figure.Count(n.Length, "step"))
		}
	}
	switch n.End {
	case interdict.NoWayLeft:
		return story + "The branch ends: more walls cannot open it."
	case interdict.NoWallsLeft:
		return story + "The branch ends: no walls are left."
	case interdict.NoTileLeft:
		return story + "The branch ends: no tile of this route may be walled, so the hero can always take it."
	case interdict.TooManyRoutes:
		return story + fmt.Sprintf("The branch ends: with %s left, here are %d routes of at most %s that share no free tile. One will survive.",
			figure.Count(len(n.Spares), "wall"), len(n.Spares)+1, figure.Count(max(best, n.Length), "step"))
	default:
		return story + "To do better, a wall must go on one of: " + listTiles(n.Tries) + "."
	}
}

// A tree is where the nodes of a trace are drawn: leaves evenly spaced, and
// each parent above the middle of its children.
type tree struct {
	nodes          []interdict.Node
	at             []figure.Point
	radius, height float64
}

const treeWidth = 580

func newTree(t interdict.Trace) tree {
	leaves, depth := 0, 1
	for _, n := range t.Nodes {
		if depth = max(depth, len(n.Walls)); len(n.Tries) == 0 {
			leaves++
		}
	}
	gap, drop := (treeWidth-2*margin)/float64(max(leaves, 1)), min(80, 300/float64(depth))
	tr := tree{nodes: t.Nodes, at: make([]figure.Point, len(t.Nodes)), radius: max(1.5, min(13, gap*0.42, drop*0.4))}
	tr.height = 90 + drop*float64(depth)
	left, right := slices.Repeat([]float64{treeWidth}, len(t.Nodes)), make([]float64, len(t.Nodes))
	for i, n := range slices.Backward(t.Nodes) { // children before their parent
		x := (left[i] + right[i]) / 2
		if len(n.Tries) == 0 {
			leaves--
			x = margin + gap*(float64(leaves)+0.5)
		}
		if tr.at[i] = (figure.Point{X: x, Y: 32 + drop*float64(len(n.Walls))}); n.Parent >= 0 {
			left[n.Parent], right[n.Parent] = min(left[n.Parent], x), max(right[n.Parent], x)
		}
	}
	return tr
}

// figure draws the nodes up to the last one visited, and the others faintly.
func (t tree) figure(last, current, best int) figure.Figure {
	alt := fmt.Sprintf("The search tree, with %d of its %d nodes visited.", last+1, len(t.nodes))
	return figure.New(treeWidth, t.height, alt, func(p figure.Pen) {
		for i, n := range t.nodes[1:] {
			stroke := figure.Stroke{Color: figure.Faint, Width: 1.2}
			if i+1 <= last {
				stroke.Color = figure.Grey
			}
			p.Line(stroke, t.at[n.Parent], t.at[i+1])
		}
		for i := current; i > 0; i = t.nodes[i].Parent {
			p.Line(figure.Stroke{Color: figure.Vermilion, Width: 3}, t.at[t.nodes[i].Parent], t.at[i])
		}
		for i, n := range t.nodes {
			if i > last {
				p.Disc(t.at[i], t.radius*0.4, figure.Faint)
				continue
			}
			drawNode(p, t.at[i], t.radius, n.End, i == best)
			if t.radius >= 7 && n.Route != nil {
				p.Text(t.at[i], strconv.Itoa(n.Length), figure.Font{Size: t.radius * 1.05, Bold: i == best})
			}
		}
		p.Ring(t.at[current], t.radius+3, figure.Stroke{Color: figure.Vermilion, Width: 2.5})
		t.drawKey(p)
	})
}

func (t tree) drawKey(p figure.Pen) {
	at, font := figure.Point{X: margin + 8, Y: t.height - 18}, figure.Font{Size: 12, Align: figure.Left}
	for _, end := range []interdict.Ending{interdict.NoWallsLeft, interdict.NoWayLeft, interdict.NoTileLeft, interdict.TooManyRoutes, ""} {
		if !slices.ContainsFunc(t.nodes, func(n interdict.Node) bool { return n.End == end }) {
			continue
		}
		name := string(end)
		if end == "" {
			name = "best so far"
		}
		drawNode(p, at, 7, end, end == "")
		p.Text(at.Add(13, 0), name, font)
		at.X += font.Width(name) + 34
	}
}

// drawNode gives each ending a shape of its own.
func drawNode(p figure.Pen, at figure.Point, radius float64, end interdict.Ending, best bool) {
	fill := map[interdict.Ending]color.Color{
		"": figure.Paper, interdict.NoWayLeft: figure.Paper,
		interdict.NoWallsLeft: figure.Faint, interdict.NoTileLeft: figure.Mix(figure.Green, figure.Paper, 0.6),
		interdict.TooManyRoutes: figure.Mix(figure.Sky, figure.Paper, 0.4),
	}[end]
	if best {
		fill = figure.Yellow
	}
	switch end {
	case interdict.NoWayLeft:
		p.Disc(at, radius, fill)
		Cross(figure.Ink)(p, at, radius*2.2)
	case interdict.NoWallsLeft:
		square(p, at, radius*1.9, radius*0.2, fill)
	case interdict.NoTileLeft:
		p.Polygon(fill, around(at, radius*1.1, -1, -0.8, 1, -0.8, 1, 0.3, 0, 1.2, -1, 0.3)...)
	case interdict.TooManyRoutes:
		p.Polygon(fill, around(at, radius*1.3, 0, -1, 1, 0, 0, 1, -1, 0)...)
	default:
		p.Disc(at, radius, fill)
		p.Ring(at, radius, figure.Stroke{Color: figure.Grey, Width: 1.2})
	}
}
