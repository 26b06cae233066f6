package board

import (
	"image"
	"image/color"
	"iter"
	"math"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

var (
	floorColour    = figure.RGB(0xf7f3e8)
	jointColour    = figure.RGB(0xddd6c3)
	rockColour     = figure.RGB(0x596070)
	iceColour      = figure.RGB(0xcfeaf8)
	noBuildColour  = figure.RGB(0xe6e0cf)
	teleportColour = figure.RGB(0x5b3fa8)
)

func heroColour(h maze.Hero) color.NRGBA {
	if h == maze.Red {
		return figure.RGB(0xb0203c)
	}
	return figure.RGB(0x008561)
}

// heroLetter marks a hero's entrance, and the rocks that stop only that hero.
func heroLetter(h maze.Hero) string {
	if h == maze.Red {
		return "R"
	}
	return "S"
}

// tiles yields a maze's tiles row by row.
func tiles(m *maze.Maze) iter.Seq2[maze.Pos, maze.Tile] {
	return func(yield func(maze.Pos, maze.Tile) bool) {
		for row := range m.Rows() {
			for col := range m.Cols() {
				if at := (maze.Pos{Row: row, Col: col}); !yield(at, m.At(at)) {
					return
				}
			}
		}
	}
}

// fill returns the colour that the topmost layer gives a tile, or nil.
func (b *Board) fill(at maze.Pos) color.Color {
	for i := len(b.layers) - 1; i >= 0; i-- {
		if fill := b.layers[i].Fill; fill != nil {
			if c := fill(at); c != nil {
				return c
			}
		}
	}
	return nil
}

// ground returns the one colour that stands for a tile.
func (b *Board) ground(at maze.Pos) color.NRGBA {
	t := b.maze.At(at)
	if t.Kind == maze.Rock {
		return rockColour
	}
	if c := b.fill(at); c != nil {
		return color.NRGBAModel.Convert(c).(color.NRGBA)
	}
	switch t.Kind {
	case maze.Ice:
		return iceColour
	case maze.NoBuild:
		return noBuildColour
	case maze.ColourRock:
		return figure.Mix(heroColour(maze.Hero(t.N)), floorColour, 0.6)
	default:
		return floorColour
	}
}

func (g Grid) drawGround() {
	m := g.board.maze
	width, height := float64(m.Cols())*g.Tile, float64(m.Rows())*g.Tile
	g.Rect(figure.Point{}, width, height, 0, floorColour)
	for at, t := range tiles(m) {
		drawTerrain(g.Pen, g.Centre(at), g.Tile, t)
	}
	for at, t := range tiles(m) {
		if c := g.board.fill(at); c != nil && t.Kind != maze.Rock {
			size := g.Tile
			if t.Kind == maze.Ice || t.Kind == maze.NoBuild || t.Kind == maze.ColourRock {
				size *= 0.7 // the terrain shows around it
			}
			square(g.Pen, g.Centre(at), size, 0, c)
		}
	}
	joint := figure.Stroke{Color: jointColour, Width: min(1, g.Tile/24)}
	for row := range m.Rows() + 1 {
		y := float64(row) * g.Tile
		g.Line(joint, figure.Point{Y: y}, figure.Point{X: width, Y: y})
	}
	for col := range m.Cols() + 1 {
		x := float64(col) * g.Tile
		g.Line(joint, figure.Point{X: x}, figure.Point{X: x, Y: height})
	}
}

// drawGroundImage gives each tile a pixel, or on a huge maze each block of
// tiles its mean colour.
func (g Grid) drawGroundImage() {
	m := g.board.maze
	block := int(math.Ceil(0.5 / g.Tile))
	img := image.NewNRGBA(image.Rect(0, 0, (m.Cols()+block-1)/block, (m.Rows()+block-1)/block))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			var red, green, blue, n int
			for row := y * block; row < min((y+1)*block, m.Rows()); row++ {
				for col := x * block; col < min((x+1)*block, m.Cols()); col++ {
					c := g.board.ground(maze.Pos{Row: row, Col: col})
					red, green, blue, n = red+int(c.R), green+int(c.G), blue+int(c.B), n+1
				}
			}
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(red / n), G: uint8(green / n), B: uint8(blue / n), A: 0xff})
		}
	}
	g.Image(figure.Point{}, max(1, float64(m.Cols())*g.Tile), max(1, float64(m.Rows())*g.Tile), withPalette(img))
}

// withPalette returns img with a palette if it has few colours, since that
// makes its PNG several times smaller.
func withPalette(img *image.NRGBA) image.Image {
	small := image.NewPaletted(img.Rect, nil)
	index := map[color.NRGBA]uint8{}
	for i := range small.Pix {
		c := color.NRGBA{R: img.Pix[4*i], G: img.Pix[4*i+1], B: img.Pix[4*i+2], A: 0xff}
		n, known := index[c]
		if !known {
			if len(small.Palette) == 256 {
				return img
			}
			n = uint8(len(small.Palette))
			index[c], small.Palette = n, append(small.Palette, c)
		}
		small.Pix[i] = n
	}
	return small
}

func (g Grid) drawLandmarks() {
	size := max(g.Tile, 16) // on a large maze they would vanish
	for at, t := range tiles(g.board.maze) {
		if isLandmark(t) {
			drawLandmark(g.Pen, g.Centre(at), size, t)
		}
	}
}

func isLandmark(t maze.Tile) bool {
	return t.Kind == maze.Entrance || t.Kind == maze.Treasure || t.Kind == maze.Checkpoint ||
		t.Kind == maze.TeleportIn || t.Kind == maze.TeleportOut
}

func square(p figure.Pen, centre figure.Point, side, radius float64, fill color.Color) {
	p.Rect(centre.Add(-side/2, -side/2), side, side, radius, fill)
}

// around turns x, y pairs, in sides of a square, into points about its centre.
func around(centre figure.Point, size float64, xy ...float64) []figure.Point {
	points := make([]figure.Point, len(xy)/2)
	for i := range points {
		points[i] = centre.Add(xy[2*i]*size, xy[2*i+1]*size)
	}
	return points
}

// drawTerrain draws the kinds of tile that routes pass over.
func drawTerrain(p figure.Pen, at figure.Point, size float64, t maze.Tile) {
	switch t.Kind {
	case maze.Rock:
		radius := size * 0.16
		if size < 20 {
			radius = 0
		}
		square(p, at, size*0.94, radius, rockColour)
	case maze.Ice:
		square(p, at, size, 0, iceColour)
		glint := figure.Stroke{Color: figure.Sky, Width: size * 0.05}
		p.Line(glint, around(at, size, -0.36, -0.02, -0.02, -0.36)...)
		p.Line(glint, around(at, size, 0.1, 0.36, 0.36, 0.1)...)
	case maze.NoBuild:
		square(p, at, size, 0, noBuildColour)
		for _, dot := range around(at, size, -0.25, -0.25, 0.25, -0.25, -0.25, 0.25, 0.25, 0.25) {
			square(p, dot, size*0.1, 0, figure.RGB(0xa39a80))
		}
	case maze.ColourRock:
		h := maze.Hero(t.N)
		square(p, at, size*0.94, size*0.16, heroColour(h))
		square(p, at, size*0.8, size*0.12, figure.Mix(heroColour(h), floorColour, 0.75))
		p.Text(at, heroLetter(h), figure.Font{Size: size * 0.5, Bold: true, Color: heroColour(h)})
		p.Line(figure.Stroke{Color: heroColour(h), Width: size * 0.06}, around(at, size, -0.38, 0.38, 0.38, -0.38)...)
	default:
	}
}

// drawLandmark draws the kinds of tile that stand above the routes.
func drawLandmark(p figure.Pen, at figure.Point, size float64, t maze.Tile) {
	write := func(text string, c color.Color) {
		p.Text(at, text, figure.Font{Size: size * (0.6 - 0.1*float64(len(text))), Bold: true, Color: c})
	}
	diamond := func(reach float64, c color.Color) {
		p.Polygon(c, around(at, size*reach, 0, -1, 1, 0, 0, 1, -1, 0)...)
	}
	switch t.Kind {
	case maze.Entrance:
		p.Disc(at, size*0.4, heroColour(maze.Hero(t.N)))
		write(heroLetter(maze.Hero(t.N)), figure.Paper)
	case maze.Treasure:
		outline := around(at, size, -0.22, -0.3, 0.22, -0.3, 0.4, -0.07, 0, 0.38, -0.4, -0.07, -0.22, -0.3)
		p.Polygon(figure.RGB(0xf0a800), outline...)
		p.Polygon(figure.RGB(0xffe07a), around(at, size, -0.22, -0.3, 0.22, -0.3, 0.4, -0.07, -0.4, -0.07)...)
		p.Polygon(figure.RGB(0xffc93c), around(at, size, 0, -0.3, 0.16, -0.07, 0, 0.38, -0.16, -0.07)...)
		p.Line(figure.Stroke{Color: figure.RGB(0x7a5200), Width: size * 0.045}, outline...)
	case maze.Checkpoint:
		p.Disc(at, size*0.39, figure.Ink)
		p.Disc(at, size*0.33, figure.Paper)
		write(strconv.Itoa(t.N), figure.Ink)
	case maze.TeleportIn:
		diamond(0.48, teleportColour)
		write(strconv.Itoa(t.N), figure.Paper)
	case maze.TeleportOut:
		diamond(0.48, teleportColour)
		diamond(0.39, figure.Paper)
		write(strconv.Itoa(t.N), teleportColour)
	default:
	}
}

func drawWall(p figure.Pen, at figure.Point, size float64) {
	if size < 16 {
		square(p, at, size*0.94, 0, figure.Vermilion)
		return
	}
	square(p, at, size*0.94, size*0.08, figure.Vermilion)
	mortar := figure.Stroke{Color: figure.RGB(0xffd9b8), Width: size * 0.04}
	p.Line(mortar, around(at, size, -0.47, -0.16, 0, -0.16, 0, -0.47, 0, -0.16, 0.47, -0.16)...)
	p.Line(mortar, around(at, size, -0.47, 0.16, -0.22, 0.16, -0.22, -0.16, -0.22, 0.16, 0, 0.16, 0, 0.47, 0, 0.16, 0.22, 0.16, 0.22, -0.16, 0.22, 0.16, 0.47, 0.16)...)
}

// drawHero draws a pawn on a white disc, which shows on any tile.
func drawHero(p figure.Pen, at figure.Point, size float64, h maze.Hero) {
	p.Disc(at, size*0.48, heroColour(h))
	p.Disc(at, size*0.41, figure.Paper)
	p.Disc(at.Add(0, -size*0.15), size*0.14, heroColour(h))
	p.Polygon(heroColour(h), around(at, size, -0.08, -0.03, 0.08, -0.03, 0.22, 0.27, -0.22, 0.27)...)
}
