// Package maze is the labyrinth: its tiles, the hero's walk, its file formats
// and a generator.
//
// A maze is a grid. The hero steps up, right, down or left, and always takes a
// shortest way from an entrance to a treasure, by way of any checkpoints in
// order. A keeper may wall plain floor, but must leave a way through:
//
//	S....      S entrance    . floor
//	.#...      # rock        1 to 9 checkpoints
//	....T      T treasure
//
// [Parse] and [Load] read such text, MovingAI maps and Pathery maps.
// [Maze.Walk] scores a set of walls, and package interdict finds the best set.
// A Maze never changes: the With methods return a changed copy.
package maze

import (
	"fmt"
	"math"
	"slices"
)

const (
	// MaxTiles is the size of the largest maze: 4096×4096, or any other shape
	// with as many tiles.
	MaxTiles = 1 << 24

	// Unlimited is the budget of a keeper who never runs out of walls.
	Unlimited = math.MaxInt32

	noBudget = -1
)

// A Maze is a grid of tiles, with the name and the budget that its file gave.
type Maze struct {
	name       string
	rows, cols int
	budget     int
	tiles      []packed // row by row
}

// New returns a maze of bare floor.
func New(rows, cols int) (*Maze, error) {
	if err := checkSize(rows, cols); err != nil {
		return nil, err
	}
	return &Maze{rows: rows, cols: cols, budget: noBudget, tiles: make([]packed, rows*cols)}, nil
}

func checkSize(rows, cols int) error {
	if rows < 1 || cols < 1 {
		return fmt.Errorf("a maze needs at least one row and one column, not %d×%d", rows, cols)
	}
	if rows > MaxTiles/cols {
		return fmt.Errorf("a maze of %d×%d is past the limit of %d tiles (4096×4096)", rows, cols, MaxTiles)
	}
	return nil
}

// Name returns the maze's title, which may be empty.
func (m *Maze) Name() string { return m.name }

// Rows returns the maze's height.
func (m *Maze) Rows() int { return m.rows }

// Cols returns the maze's width.
func (m *Maze) Cols() int { return m.cols }

// Budget returns the number of walls that the maze comes with, if it names one.
func (m *Maze) Budget() (walls int, ok bool) { return max(m.budget, 0), m.budget != noBudget }

// Contains reports whether p is on the board.
func (m *Maze) Contains(p Pos) bool {
	return p.Row >= 0 && p.Row < m.rows && p.Col >= 0 && p.Col < m.cols
}

// At returns the tile at p. All beyond the edge is rock.
func (m *Maze) At(p Pos) Tile {
	if !m.Contains(p) {
		return Tile{Kind: Rock}
	}
	return m.tiles[m.Index(p)].tile()
}

// Index numbers the tiles row by row, from zero.
func (m *Maze) Index(p Pos) int { return p.Row*m.cols + p.Col }

// Pos undoes [Maze.Index].
func (m *Maze) Pos(index int) Pos { return Pos{index / m.cols, index % m.cols} }

// Find returns every place that holds the tile, row by row.
func (m *Maze) Find(t Tile) []Pos {
	if t.check() != nil {
		return nil
	}
	var found []Pos
	want := t.pack()
	for i, u := range m.tiles {
		if u == want {
			found = append(found, m.Pos(i))
		}
	}
	return found
}

// Has reports whether any tile is of the kind.
func (m *Maze) Has(k Kind) bool {
	return slices.ContainsFunc(m.tiles, func(t packed) bool { return t.kind == k })
}

// WithName returns the maze under another title.
func (m *Maze) WithName(name string) *Maze {
	c := *m
	c.name = name
	return &c
}

// WithBudget returns the maze with another budget, or with none if walls is
// negative.
func (m *Maze) WithBudget(walls int) *Maze {
	c := *m
	c.budget = min(max(walls, noBudget), Unlimited)
	return &c
}

// With returns the maze with the tile put at each of the places.
func (m *Maze) With(t Tile, at ...Pos) (*Maze, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	c := *m
	c.tiles = slices.Clone(m.tiles)
	for _, p := range at {
		if !m.Contains(p) {
			return nil, m.outside(p)
		}
		c.tiles[m.Index(p)] = t.pack()
	}
	return &c, nil
}

// WithEntrance returns the maze with p as the green hero's only entrance.
func (m *Maze) WithEntrance(p Pos) (*Maze, error) { return m.move(Tile{Entrance, int(Green)}, p) }

// WithTreasure returns the maze with p as its only treasure.
func (m *Maze) WithTreasure(p Pos) (*Maze, error) { return m.move(Tile{Kind: Treasure}, p) }

// WithEnds moves entrance and treasure at once, so they may trade places.
func (m *Maze) WithEnds(entrance, treasure Pos) (*Maze, error) {
	c, err := m.With(Tile{}, m.Find(Tile{Kind: Treasure})...)
	if err == nil {
		c, err = c.WithEntrance(entrance)
	}
	if err != nil {
		return nil, err
	}
	return c.WithTreasure(treasure)
}

func (m *Maze) move(t Tile, p Pos) (*Maze, error) {
	if !m.Contains(p) {
		return nil, fmt.Errorf("the %v: %w", t, m.outside(p))
	}
	if there := m.At(p); there.Kind != Floor && there != t {
		return nil, fmt.Errorf("the %v cannot stand at %v: that tile is %s", t, p, there.described())
	}
	c, err := m.With(Tile{}, m.Find(t)...)
	if err != nil {
		return nil, err
	}
	c.tiles[m.Index(p)] = t.pack()
	return c, nil
}

func (m *Maze) outside(p Pos) error {
	return fmt.Errorf("%v is off the board, whose tiles run from 0,0 to %d,%d (row,col)", p, m.rows-1, m.cols-1)
}
