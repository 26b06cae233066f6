package walker

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/shared"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// randomMaze scatters tiles of every kind, so the heroes may well be stuck.
func randomMaze(r *rand.Rand, rows, cols int) *maze.Maze {
	m, _ := maze.New(rows, cols)
	put := func(kind maze.Kind, n, copies int) {
		at := make([]maze.Pos, copies)
		for i := range at {
			at[i] = m.Pos(r.IntN(rows * cols))
		}
		m, _ = m.With(maze.Tile{Kind: kind, N: n}, at...)
	}
	some := func() int { return r.IntN(2) * r.IntN(1+rows*cols/6) }
	few := func() int { return 1 + r.IntN(2)*r.IntN(3) }
	put(maze.Rock, 0, some())
	put(maze.Ice, 0, some()*(1+r.IntN(3)))
	put(maze.NoBuild, 0, some()/2)
	put(maze.ColourRock, 1, some()/2)
	put(maze.ColourRock, 2, some()/2)
	for n := range r.IntN(2) * r.IntN(min(8, 1+rows*cols/8)) {
		put(maze.TeleportIn, n*10+1, few())
		put(maze.TeleportOut, n*10+1, few())
	}
	for n := range r.IntN(min(11, 1+rows*cols/8)) {
		put(maze.Checkpoint, n+1, few())
	}
	put(maze.Entrance, 2, r.IntN(2)*few())
	put(maze.Entrance, 1, few())
	put(maze.Treasure, 0, few())
	return m
}

// eachGuide runs a check on random mazes, with a Walker for each guide that fits.
func eachGuide(t *testing.T, mazes, side int, check func(*rand.Rand, *maze.Maze, *Walker)) {
	for seed := range mazes {
		r := rand.New(rand.NewPCG(uint64(seed), 7))
		rows, cols := 1+r.IntN(side), 1+r.IntN(side)
		if seed%50 == 0 {
			rows, cols = 1+r.IntN(9), 62+r.IntN(4) // rows that fill a word
		}
		m := randomMaze(r, rows, cols)
		b := newBoard(t.Context(), m)
		check(r, m, newWalker(b, newQueue(t.Context(), b), true))
		if l := newLanes(b); l != nil {
			check(r, m, newWalker(b, l, false))
		}
	}
}

func TestWalkFollowsThePlainRules(t *testing.T) {
	walked, stuck := 0, 0
	check := func(r *rand.Rand, m *maze.Maze, w *Walker) {
		var walls []maze.Pos
		for range 12 {
			want, err := m.Walk(walls...)
			if got, ok := w.Walk(); ok != (err == nil) || got != want.Length {
				t.Fatalf("%v\n%T, walls %v: got %d, %t; want %d, %v", m, w.guide, walls, got, ok, want.Length, err)
			}
			planned := w.Planned()
			for _, p := range want.Route {
				if m.At(p).Kind == maze.Floor && !slices.Contains(planned, int32(m.Index(p))) {
					t.Fatalf("%v\n%T, walls %v: %v is walked but not planned", m, w.guide, walls, p)
				}
			}
			if err == nil {
				walked++
			} else {
				stuck++
			}
			if len(walls) > 0 && (err != nil || r.IntN(5) == 0) {
				i := r.IntN(len(walls))
				w.Lift(int32(m.Index(walls[i])))
				walls = slices.Delete(walls, i, i+1)
			} else if len(planned) > 0 {
				tile := planned[r.IntN(len(planned))]
				w.Wall(tile)
				walls = append(walls, m.Pos(int(tile)))
			}
		}
	}
	eachGuide(t, 1500, 8, check)
	eachGuide(t, 300, 27, check)
	if walked < 10_000 || stuck < 1000 {
		t.Errorf("%d walks got through and %d were stuck: too few to tell", walked, stuck)
	}
}

func TestWallsOffThePlannedRoutesChangeNothing(t *testing.T) {
	eachGuide(t, 1500, 9, func(r *rand.Rand, m *maze.Maze, w *Walker) {
		length, ok := w.Walk()
		planned := slices.Clone(w.Planned())
		if len(slices.Compact(slices.Sorted(slices.Values(planned)))) != len(planned) {
			t.Fatalf("%v\n%T: a tile is twice in %v", m, w.guide, planned)
		}
		var walls []maze.Pos
		share := r.Float64() * 1.5
		for _, p := range m.Find(maze.Tile{}) {
			if !slices.Contains(planned, int32(m.Index(p))) && r.Float64() < share {
				walls = append(walls, p)
			}
		}
		if walk, err := m.Walk(walls...); ok != (err == nil) || walk.Length != length {
			t.Fatalf("%v\n%T: walls %v turn %d, %t into %d, %v", m, w.guide, walls, length, ok, walk.Length, err)
		}
	})
}

func TestThisMachineFloodsAsAnyOther(t *testing.T) {
	floodsAlike(t, func(l *lanes, b *batch) int { return flood(b, &l.shape, l.icy) })
}

// floodsAlike holds a routine to floodWords.
func floodsAlike(t *testing.T, routine func(*lanes, *batch) int) {
	eachGuide(t, 400, 27, func(r *rand.Rand, m *maze.Maze, w *Walker) {
		l, ok := w.guide.(*lanes)
		if !ok {
			return
		}
		for _, p := range m.Find(maze.Tile{}) {
			if r.IntN(8) == 0 {
				w.Wall(int32(m.Index(p)))
			}
		}
		for _, b := range l.batches {
			b.last = routine(l, b)
			plain := *b
			plain.layers = make([]uint64, len(b.layers))
			copy(plain.layers, b.layers[:l.words*width])
			last := floodWords(&plain, &l.shape)
			if n := (last + 1) * l.words * width; last != b.last || !slices.Equal(plain.layers[:n], b.layers[:n]) {
				t.Fatalf("%v\nthe floods differ: they end at %d and %d", m, last, b.last)
			}
		}
	})
}

func TestLargeWalksAllocateNothingAndCanBeStopped(t *testing.T) {
	for _, side := range []int{12, 300} {
		m, _ := maze.New(side, side)
		m, _ = m.WithEnds(maze.Pos{}, maze.Pos{Row: side - 1, Col: side - 1})
		ctx, cancel := context.WithCancel(t.Context())
		w := NewUntil(ctx, m)
		allocs := testing.AllocsPerRun(3, func() {
			if length, _ := w.Walk(); length != 2*side-2 || len(w.Planned()) != length-1 {
				t.Errorf("side %d: %d steps over %d floor tiles", side, length, len(w.Planned()))
			}
		})
		cancel()
		if _, ok := w.Walk(); allocs > 0 || ok != (side == 12) {
			t.Errorf("side %d: %v allocations; got through after the end: %t", side, allocs, ok)
		}
	}
}

// record returns a Pathery map with the players' best plan on it.
func record(tb testing.TB, row shared.Row) *Walker {
	m, err := maze.Load(shared.Path(tb, "pathery", row["file"]))
	if err != nil {
		tb.Fatal(err)
	}
	walls, err := maze.ParseWalls(row["solution"])
	if err != nil {
		tb.Fatal(err)
	}
	w := New(m)
	for _, p := range walls {
		w.Wall(int32(m.Index(p)))
	}
	return w
}

func TestPatheryRecords(t *testing.T) {
	for _, row := range shared.Table(t, "pathery", "records.tsv") {
		if length, _ := record(t, row).Walk(); length != row.Int(t, "record") {
			t.Errorf("%s: got %d, want %s", row["file"], length, row["record"])
		}
	}
}

// BenchmarkWalk scores the record of the first map of each family.
func BenchmarkWalk(b *testing.B) {
	seen := map[string]bool{}
	for _, row := range shared.Table(b, "pathery", "records.tsv") {
		if seen[row["name"]] {
			continue
		}
		seen[row["name"]] = true
		w := record(b, row)
		b.Run(row["name"], func(b *testing.B) {
			for b.Loop() {
				w.Walk()
			}
		})
	}
}
