package board

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Walk returns the picture of a maze with walls and the hero's route round them.
// It fails where maze.Maze.Walk does.
func Walk(m *maze.Maze, walls ...maze.Pos) (*Board, error) {
	walk, err := m.Walk(walls...)
	if err != nil {
		return nil, err
	}
	b := withWalls(m, walls).With(legs(m, walk.Legs, "route", wholeWalk))
	b.Title, b.Subtitle = figure.Count(walk.Length, "step"), m.Name()
	if len(walls) > 0 {
		b.Title += " with " + figure.Count(len(walls), "wall")
	}
	return b, nil
}

// Plan returns the picture of a search's answer: its walls, the routes before
// and after, and what is proven of it. The result must have a maze.
func Plan(r interdict.Result) *Board {
	b := New(r.Maze)
	if before, err := r.Maze.Walk(); err == nil && len(r.Walls) > 0 {
		routes := make([][]maze.Pos, len(before.Legs))
		for i, leg := range before.Legs {
			routes[i] = leg.Route
		}
		b = b.With(Walls(r.Walls...), oldRoute("old route: "+figure.Count(before.Length, "step"), routes...))
	}
	if after, err := r.Maze.Walk(r.Walls...); err == nil {
		name := "route"
		if len(r.Walls) > 0 {
			name = "new route"
		}
		b = b.With(legs(r.Maze, after.Legs, name, wholeWalk))
	}
	b.Title, b.Subtitle = gain(r), standing(r)
	if name := r.Maze.Name(); name != "" {
		b.Subtitle = name + " · " + b.Subtitle
	}
	return b
}

func withWalls(m *maze.Maze, walls []maze.Pos) *Board {
	if len(walls) == 0 {
		return New(m)
	}
	return New(m, Walls(walls...))
}

// Route draws routes as solid lines with arrows. A name puts them in the legend.
func Route(name string, c color.Color, routes ...[]maze.Pos) Layer {
	return trails(name, trail{colour: c, width: 0.13, arrows: true}, routes)
}

// oldRoute draws routes as thin grey dashes, a little off the tiles' centres
// so that they show beside a [Route].
func oldRoute(name string, routes ...[]maze.Pos) Layer {
	return trails(name, trail{colour: figure.Grey, width: 0.055, dashed: true, lane: -0.2}, routes)
}

func trails(name string, t trail, routes [][]maze.Pos) Layer {
	layer := Layer{Keys: []Key{{name, t.glyph}}, Under: func(g Grid) {
		for _, route := range routes {
			t.draw(g, route)
		}
	}}
	if name != "" {
		layer.Alt = "Drawn: " + name + "."
	}
	return layer
}

const wholeWalk = math.MaxInt

// legs draws the first steps of a walk, each leg in its own colour and lane.
func legs(m *maze.Maze, walk []maze.Leg, name string, steps int) Layer {
	colours := [...]color.NRGBA{figure.Blue, figure.RGB(0xc2568f), figure.Green, figure.RGB(0xc98a00), figure.Ink, figure.RGB(0x3fa0dc), teleportColour}
	lanes := min(len(walk), 4)
	looks := make([]trail, len(walk))
	var layer Layer
	length := 0
	for i, leg := range walk {
		looks[i] = trail{colour: colours[i%len(colours)], width: 0.13, arrows: true}
		if lanes > 1 {
			looks[i].width, looks[i].lane = 0.085, float64(i%lanes-1)*0.13+0.04
		}
		length += len(leg.Route) - 1
		layer.Keys = append(layer.Keys, Key{legName(m, leg) + " (" + strconv.Itoa(len(leg.Route)-1) + ")", looks[i].glyph})
	}
	name += ": " + figure.Count(length, "step")
	if len(walk) > 1 {
		name += fmt.Sprintf(" in %d legs", len(walk))
	}
	if len(walk) == 1 || len(walk) > 2*len(colours) {
		layer.Keys = []Key{{name, looks[0].glyph}}
	}
	layer.Alt = "Drawn: " + name + "."
	layer.Under = func(g Grid) {
		left := steps
		for i, leg := range walk {
			if left <= 0 {
				break
			}
			look := looks[i]
			if len(walk) > lanes && steps != wholeWalk && left >= len(leg.Route) {
				// With more legs than lanes, those walked fade so that the present one stands out.
				look.colour, look.arrows = figure.Mix(look.colour, floorColour, 0.7), false
			}
			look.draw(g, leg.Route[:min(left, len(leg.Route)-1)+1])
			left -= len(leg.Route) - 1
		}
	}
	return layer
}

// legName names a leg by its ends, as in "S → 1".
func legName(m *maze.Maze, leg maze.Leg) string {
	end := func(at maze.Pos) string {
		switch t := m.At(at); t.Kind {
		case maze.Entrance:
			return heroLetter(leg.Hero)
		case maze.Checkpoint:
			return strconv.Itoa(t.N)
		case maze.TeleportIn, maze.TeleportOut:
			return "teleport " + strconv.Itoa(t.N)
		default:
			return "treasure"
		}
	}
	name := end(leg.Route[0]) + " → " + end(leg.Route[len(leg.Route)-1])
	if leg.Hero == maze.Red {
		return "red, " + name
	}
	return name
}

// A trail is the look of a route. Its lengths are in tiles.
type trail struct {
	colour         color.Color
	width, lane    float64
	dashed, arrows bool
}

func (t trail) stroke(tile float64) figure.Stroke {
	s := figure.Stroke{Color: t.colour, Width: max(t.width*tile, min(2.2, t.width*22))}
	if tile >= smallestShape {
		s.Round = tile * 0.3
	}
	if t.dashed {
		s.Dash = max(3, tile*0.13)
	}
	return s
}

func (t trail) glyph(p figure.Pen, at figure.Point, size float64) {
	p.Line(t.stroke(28), at.Add(-size/2, 0), at.Add(size/2, 0))
}

func (t trail) draw(g Grid, route []maze.Pos) {
	centre := func(i int) figure.Point { return g.Centre(route[i]).Add(t.lane*g.Tile, t.lane*g.Tile) }
	joined := func(i int) bool { // false where a teleport breaks the route after tile i
		return i+1 < len(route) && math.Abs(float64(route[i].Row-route[i+1].Row))+math.Abs(float64(route[i].Col-route[i+1].Col)) <= 1
	}
	var points []figure.Point
	for i := range route {
		at := centre(i)
		if len(points) > 0 && joined(i) {
			straight := route[i-1].Row+route[i+1].Row == 2*route[i].Row && route[i-1].Col+route[i+1].Col == 2*route[i].Col
			last := points[len(points)-1]
			if straight || math.Abs(at.X-last.X)+math.Abs(at.Y-last.Y) < 2 {
				continue
			}
		}
		if points = append(points, at); !joined(i) {
			g.Line(t.stroke(g.Tile), points...)
			points = nil
		}
	}
	if !t.arrows || g.Tile < 16 {
		return
	}
	length := max(7, g.Tile*t.width*2.4)
	for i := min(1, len(route)-2); i >= 0 && i < len(route); i += 4 {
		if joined(i) {
			g.Arrowhead(centre(i), centre(i).Toward(centre(i+1), (g.Tile+length)/2), length, t.colour)
		}
	}
}
