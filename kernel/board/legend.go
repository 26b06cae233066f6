package board

import (
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Glyph draws a small picture in the square with the given centre and side.
type Glyph func(p figure.Pen, centre figure.Point, size float64)

// A Key is an entry of the legend.
type Key struct {
	Name  string
	Glyph Glyph
}

const keySize, keyLine = 20, 24

var keyFont = figure.Font{Size: 12, Align: figure.Left}

type placedKey struct {
	Key
	at figure.Point // middle of the left edge
}

func (k placedKey) draw(p figure.Pen) {
	if k.Glyph != nil {
		k.Glyph(p, k.at.Add(keySize/2, 0), keySize)
	}
	p.Text(k.at.Add(keySize+5, 0), k.Name, keyFont)
}

// placeKeys sets keys in lines below top. It widens the room for a key that does not fit.
func placeKeys(keys []Key, room, top float64) (placed []placedKey, width, bottom float64) {
	x, y := 0.0, top+8+keyLine/2
	for _, key := range keys {
		w := keySize + 5 + keyFont.Width(key.Name)
		if x > 0 && x+w > room {
			x, y = 0, y+keyLine
		}
		placed = append(placed, placedKey{key, figure.Point{X: margin + x, Y: y}})
		room, top = max(room, w), y+keyLine/2-2
		x += w + 14
	}
	return placed, room, top
}

// keys lists the kinds of tile that the maze has, and then the layers' keys.
func (b *Board) keys() []Key {
	var present [maze.Ice + 1][maze.Red + 1]bool
	for _, t := range tiles(b.maze) {
		if t.Kind == maze.Entrance || t.Kind == maze.ColourRock {
			present[t.Kind][t.N] = true
		} else {
			present[t.Kind][maze.Green] = true
		}
	}
	var keys []Key
	for _, entry := range []struct {
		kind maze.Kind
		n    int
		name string
	}{
		{maze.Entrance, 1, "entrance"}, {maze.Entrance, 2, "red hero's entrance"},
		{maze.Treasure, 1, "treasure"}, {maze.Checkpoint, 1, "checkpoint"}, {maze.Rock, 1, "rock"},
		{maze.TeleportIn, 1, "teleport in"}, {maze.TeleportOut, 1, "teleport out"},
		{maze.Ice, 1, "ice: no turning"}, {maze.NoBuild, 1, "takes no wall"},
		{maze.ColourRock, 1, "stops the green hero"}, {maze.ColourRock, 2, "stops the red hero"},
	} {
		if present[entry.kind][entry.n] {
			keys = append(keys, Key{entry.name, func(p figure.Pen, at figure.Point, size float64) {
				t := maze.Tile{Kind: entry.kind, N: entry.n}
				drawTerrain(p, at, size, t)
				drawLandmark(p, at, size, t)
			}})
		}
	}
	for _, layer := range b.layers {
		for _, key := range layer.Keys {
			if key.Name != "" {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
