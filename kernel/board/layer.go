package board

import (
	"image/color"
	"math"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Layer is something drawn on a maze. Every field may be left out.
type Layer struct {
	Fill  func(maze.Pos) color.Color // a tile's own colour, or nil; rocks keep theirs
	Under func(Grid)                 // draws below entrances, treasures and checkpoints
	Over  func(Grid)                 // draws above them
	Keys  []Key                      // for the legend
	Alt   string                     // a sentence for the alt text

	scale *figure.Scale
}

// A Grid is a pen whose origin is the top left corner of the maze.
type Grid struct {
	figure.Pen
	Tile float64 // the side of a tile in pixels, which on a large maze is below 1

	board *Board
}

// Centre returns the middle of a tile.
func (g Grid) Centre(at maze.Pos) figure.Point {
	return figure.Point{X: (float64(at.Col) + 0.5) * g.Tile, Y: (float64(at.Row) + 0.5) * g.Tile}
}

// Heat colours each tile by its value and adds the colour bar. Tiles whose
// value is NaN stay floor. A scale whose Min and Max are both zero is fitted
// to the values; give the frames of a stepper one fixed scale.
func Heat(m *maze.Maze, scale figure.Scale, value func(maze.Pos) float64) Layer {
	if scale.Min == 0 && scale.Max == 0 {
		low, high := math.Inf(1), math.Inf(-1)
		for at, t := range tiles(m) {
			if t.Kind == maze.Rock {
				continue
			}
			if v := value(at); !math.IsNaN(v) && !math.IsInf(v, 0) && (v > 0 || !scale.Log) {
				low, high = min(low, v), max(high, v)
			}
		}
		if low <= high {
			scale.Min, scale.Max = low, high
		}
	}
	return Layer{scale: &scale, Alt: scale.Alt(), Fill: func(at maze.Pos) color.Color {
		if m.At(at).Kind == maze.Rock {
			return nil
		}
		if v := value(at); !math.IsNaN(v) {
			return scale.Color(v)
		}
		return nil
	}}
}

// Tint washes tiles with a pale shade of a colour. A name puts it in the legend.
func Tint(name string, c color.Color, tiles ...maze.Pos) Layer {
	pale := figure.Mix(c, figure.Paper, 0.6)
	tinted := make(map[maze.Pos]bool, len(tiles))
	for _, at := range tiles {
		tinted[at] = true
	}
	return Layer{
		Fill: func(at maze.Pos) color.Color {
			if tinted[at] {
				return pale
			}
			return nil
		},
		Keys: []Key{{name, func(p figure.Pen, at figure.Point, size float64) { square(p, at, size*0.9, 2, pale) }}},
		Alt:  describe(name, tiles),
	}
}

// Labels writes a short text on each tile that is not rock, or nothing for "".
// Tiles too small to read get none.
func Labels(label func(maze.Pos) string) Layer {
	return Layer{Over: func(g Grid) {
		if g.Tile < 14 {
			return
		}
		backed := slices.ContainsFunc(g.board.layers, func(l Layer) bool { return l.Under != nil })
		for at, t := range tiles(g.board.maze) {
			if t.Kind == maze.Rock {
				continue
			}
			if text := label(at); text != "" {
				g.drawLabel(at, text, backed)
			}
		}
	}}
}

// drawLabel backs the text with the tile's colour if a route or wall may lie below.
func (g Grid) drawLabel(at maze.Pos, text string, backed bool) {
	font := figure.Font{Size: max(9, g.Tile*0.4), Color: figure.InkOn(g.board.ground(at))}
	font.Size *= min(1, g.Tile*0.86/font.Width(text))
	centre := g.Centre(at)
	if isLandmark(g.board.maze.At(at)) { // on a tag in the corner, so that both show
		font.Size, font.Color = font.Size*0.8, figure.Ink
		width, height := font.Width(text)+4, font.Size+2
		centre = centre.Add((g.Tile-width)/2, (g.Tile-height)/2)
		g.Rect(centre.Add(-width/2, -height/2), width, height, 3, figure.Paper)
	} else if backed {
		width := font.Width(text) + font.Size*0.4
		g.Rect(centre.Add(-width/2, -font.Size/2), width, font.Size, 3, g.board.ground(at))
	}
	g.Text(centre, text, font)
}

// Marks draws a glyph, such as a [Ring], on each tile. A name puts it in the legend.
func Marks(name string, glyph Glyph, tiles ...maze.Pos) Layer {
	return Layer{Keys: []Key{{name, glyph}}, Alt: describe(name, tiles), Over: func(g Grid) {
		for _, at := range tiles {
			glyph(g.Pen, g.Centre(at), max(g.Tile, smallestShape))
		}
	}}
}

func describe(name string, tiles []maze.Pos) string {
	if name == "" || len(tiles) == 0 {
		return ""
	}
	return "Marked as " + name + ": " + listTiles(tiles) + "."
}

// Ring is a circle that leaves room for a label.
func Ring(c color.Color) Glyph {
	return func(p figure.Pen, at figure.Point, size float64) {
		p.Ring(at, size*0.4, figure.Stroke{Color: c, Width: max(1.5, size*0.08)})
	}
}

// Dot is a small disc.
func Dot(c color.Color) Glyph {
	return func(p figure.Pen, at figure.Point, size float64) { p.Disc(at, size*0.17, c) }
}

// Cross is an X.
func Cross(c color.Color) Glyph {
	return func(p figure.Pen, at figure.Point, size float64) {
		stroke := figure.Stroke{Color: c, Width: max(1.5, size*0.1)}
		p.Line(stroke, around(at, size*0.27, -1, -1, 1, 1)...)
		p.Line(stroke, around(at, size*0.27, -1, 1, 1, -1)...)
	}
}

// Box is a tile's outline.
func Box(c color.Color) Glyph {
	return func(p figure.Pen, at figure.Point, size float64) {
		p.Line(figure.Stroke{Color: c, Width: max(1.5, size*0.08), Round: size * 0.12}, around(at, size*0.45, -1, -1, 1, -1, 1, 1, -1, 1, -1, -1)...)
	}
}

// Pawn is a hero.
func Pawn(h maze.Hero) Glyph {
	return func(p figure.Pen, at figure.Point, size float64) { drawHero(p, at, max(size, 18), h) }
}

// Walls draws the keeper's walls as bricks. It is in the legend even with no
// walls, so that the frames of a stepper keep one layout.
func Walls(walls ...maze.Pos) Layer {
	layer := Layer{Keys: []Key{{"wall", drawWall}}, Under: func(g Grid) {
		size := g.Tile
		if len(walls) <= 200 {
			size = max(size, 6) // a few walls must not get lost on a large maze
		}
		for _, at := range walls {
			drawWall(g.Pen, g.Centre(at), size)
		}
	}}
	if len(walls) > 0 {
		layer.Alt = figure.Count(len(walls), "wall") + " at " + listTiles(walls) + "."
	}
	return layer
}
