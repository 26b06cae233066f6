package milp

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// mixedMaze returns a small maze with some of the tiles that the model can express.
func mixedMaze(seed int) (m *maze.Maze, budget int) {
	r := rand.New(rand.NewPCG(uint64(seed), 5))
	start, goal := maze.Tile{Kind: maze.Entrance, N: 1}, maze.Tile{Kind: maze.Treasure}
	one, ice := maze.Tile{Kind: maze.Checkpoint, N: 1}, maze.Tile{Kind: maze.Ice}
	for {
		m, _ = maze.New(2+r.IntN(4), 3+r.IntN(3))
		tiles := append([]maze.Tile{start, goal}, slices.Repeat([]maze.Tile{{Kind: maze.Rock}}, r.IntN(4))...)
		for _, extra := range [][]maze.Tile{
			{start}, {goal}, {one}, {one, {Kind: maze.Checkpoint, N: 2}}, {ice, ice, ice}, {{Kind: maze.NoBuild}}, {{Kind: maze.TeleportOut, N: 1}},
			{{Kind: maze.Entrance, N: 2}, {Kind: maze.ColourRock, N: 1}, {Kind: maze.ColourRock, N: 2}},
		} {
			if r.IntN(5) == 0 {
				tiles = append(tiles, extra...)
			}
		}
		places := r.Perm(m.Rows() * m.Cols())
		for i, tile := range tiles[:min(len(tiles), len(places))] {
			m, _ = m.With(tile, m.Pos(places[i]))
		}
		if budget = r.IntN(4); len(m.Find(maze.Tile{})) < 10 && r.IntN(2) == 0 {
			budget = maze.Unlimited
		}
		if _, err := m.Walk(); err == nil && m.Monotone() {
			return m, budget
		}
	}
}

// eachPlan visits every legal plan within the budget.
func eachPlan(m *maze.Maze, budget int, visit func([]maze.Pos, maze.Walk)) {
	var try func(floor, walls []maze.Pos)
	try = func(floor, walls []maze.Pos) {
		walk, err := m.Walk(walls...)
		if err != nil {
			return
		}
		visit(walls, walk)
		for i := 0; i < len(floor) && len(walls) < budget; i++ {
			try(floor[i+1:], append(walls, floor[i]))
		}
	}
	try(m.Find(maze.Tile{}), nil)
}

func TestHiGHSEqualsBruteForce(t *testing.T) {
	h := HiGHS{Path: need(t, "highs"), Threads: 1}
	gained := 0
	for seed := range 70 {
		m, budget := mixedMaze(seed)
		want := 0
		eachPlan(m, budget, func(_ []maze.Pos, w maze.Walk) { want = max(want, w.Length) })
		r, err := h.Maze(t.Context(), m, budget)
		if err != nil || r.Status != interdict.Optimal || r.Length != want || r.Bound != want || len(r.Walls) > budget {
			t.Fatalf("%v\nbudget %d: got %v (%v), want %d", m, budget, r, err, want)
		}
		if walk, err := m.Walk(r.Walls...); err != nil || walk.Length != want || !slices.Equal(walk.Route, r.Route) {
			t.Fatalf("%v\n%v walks %d (%v)", m, r, walk.Length, err)
		}
		if r.Length > r.Before {
			gained++
		} else if len(r.Walls) > 0 {
			t.Fatalf("%v\n%v has idle walls", m, r)
		}
		model, _ := Maze(m, budget)
		if s, err := h.Solve(t.Context(), model); err != nil || s.Objective != float64(want) {
			t.Fatalf("%v\nbudget %d, in one model: got %v (%v), want %d", m, budget, s, err, want)
		}
	}
	if gained < 20 {
		t.Errorf("walls gained something in only %d mazes", gained)
	}
}

func TestNoLegPassesItsCeiling(t *testing.T) {
	for seed := range 1200 {
		m, budget := mixedMaze(seed)
		p, err := newProblem(m, budget)
		if err != nil {
			t.Fatal(err)
		}
		eachPlan(m, budget, func(walls []maze.Pos, w maze.Walk) {
			for i, l := range p.legs {
				if steps := len(w.Legs[i].Route) - 1; steps > l.most || (steps-l.before)%p.stride != 0 {
					t.Fatalf("%v\nwalls %v: leg %d takes %d steps, not %d to %d by %d", m, walls, i, steps, l.before, l.most, p.stride)
				}
			}
		})
	}
}

// The shore binds only where the maze is large and the budget small.
func TestCeilingHoldsOnLargeMazes(t *testing.T) {
	for seed := range uint64(20) {
		m, _ := maze.Generate(maze.Recipe{Rows: 24, Cols: 30, Rocks: 0.002 * float64(seed), Seed: seed})
		m, _ = m.With(maze.Tile{Kind: maze.Rock}, wallWithGap(m, 15)...)
		p, err := newProblem(m, 2)
		r, _ := interdict.Maze(t.Context(), m, 2)
		if err != nil || p.most < r.Length || p.most > 24*30*2/3 {
			t.Fatalf("%v\nthe ceiling is %d (%v) and the optimum %d", m, p.most, err, r.Length)
		}
	}
}

func wallWithGap(m *maze.Maze, col int) (rocks []maze.Pos) {
	for row := 1; row < m.Rows(); row++ {
		if row != m.Rows()-2 {
			rocks = append(rocks, maze.Pos{Row: row, Col: col})
		}
	}
	return rocks
}

func TestPricesAreFeasibleAndTight(t *testing.T) {
	for seed := range 150 {
		m, budget := mixedMaze(seed)
		eachPlan(m, min(budget, 2), func(walls []maze.Pos, w maze.Walk) {
			prices, err := Price(m, walls...)
			if err != nil || prices.Length != w.Length {
				t.Fatalf("%v\nwalls %v: the gap is %d (%v), and the walk %d", m, walls, prices.Length, err, w.Length)
			}
			for n, l := range prices.Legs {
				price := func(at maze.Pos) int { return l.Price[at.Row][at.Col] }
				route := w.Legs[n].Route
				if price(route[0]) != 0 || price(route[len(route)-1]) != l.Gap {
					t.Fatalf("%v\nwalls %v: the ends are mispriced\n%v", m, walls, prices)
				}
				for i := range m.Rows() * m.Cols() {
					u := m.Pos(i)
					if closed := m.At(u).Stops(l.Hero) || slices.Contains(walls, u); closed != (price(u) == NoPrice) {
						t.Fatalf("%v\nwalls %v: %v has the price %d", m, walls, u, price(u))
					}
					for _, v := range u.Neighbours() {
						if m.Contains(v) && price(u) != NoPrice && m.At(u).Kind != maze.Ice && price(v) > price(u)+1 {
							t.Fatalf("%v\nwalls %v: prices jump from %v to %v\n%v", m, walls, u, v, prices)
						}
					}
				}
			}
		})
	}
}

var yard = maze.MustParse("S....\n.#...\n....T")

func TestSolversReadMazeFiles(t *testing.T) {
	for _, text := range []string{"S....\n.#...\n.....\n....T", "S..2\n....\nT.#1", "ST"} {
		m := maze.MustParse(text).WithName("a\nEnd\nENDATA")
		want, _ := interdict.Maze(t.Context(), m, 3)
		model, err := Maze(m, 3)
		if err != nil {
			t.Fatal(err)
		}
		checkFiles(t, model, float64(want.Length))
	}
}

func TestWithoutTheFlowTheModelCheats(t *testing.T) {
	h := HiGHS{Path: need(t, "highs")}
	model, _ := Maze(yard, 2)
	honest, err := h.Solve(t.Context(), model)
	relaxed, err2 := h.Relaxation(t.Context(), model)
	loose, err3 := model.Without("open")
	cheat, err4 := h.Solve(t.Context(), loose)
	if err := errors.Join(err, err2, err3, err4); err != nil || cheat.Objective <= honest.Objective || relaxed.Objective < honest.Objective {
		t.Fatalf("honest: %v; relaxed: %v; cheating: %v (%v)", honest, relaxed, cheat, err)
	}
	walls := slices.DeleteFunc(yard.Find(maze.Tile{}), func(at maze.Pos) bool { return cheat.Walls[at.Row][at.Col] == 0 })
	if _, err := yard.Walk(walls...); !errors.Is(err, maze.ErrSealed) {
		t.Errorf("the walls %v leave a way: %v", walls, err)
	}
	if _, err := json.Marshal([]Solution{honest, relaxed}); err != nil {
		t.Error(err)
	}
	if _, err := model.Without("flow"); err == nil || !strings.Contains(err.Error(), "budget, open, step") {
		t.Errorf("an unknown family gave %v", err)
	}
}

func TestRefusals(t *testing.T) {
	at := maze.Pos{Row: 0, Col: 2}
	teleport, _ := yard.With(maze.Tile{Kind: maze.TeleportIn, N: 1}, at)
	huge, _ := maze.Generate(maze.Recipe{Rows: 600, Cols: 600})
	for want, m := range map[string]*maze.Maze{
		"teleport (at 0,2)":                            teleport,
		"checkpoint 1 has several tiles (0,1 and 0,3)": maze.MustParse("S1.1T"),
		"too large": huge,
		"sealed":    maze.MustParseBoard("S#T"),
		"no maze":   nil,
	} {
		_, err := Maze(m, 1)
		_, priceErr := Price(m)
		if !strings.Contains(fmt.Sprint(err), want) || fmt.Sprint(err) != fmt.Sprint(priceErr) {
			t.Errorf("got %v and %v, want %q", err, priceErr, want)
		}
	}
	if _, err := Maze(teleport, 1); !errors.Is(err, ErrInexpressible) {
		t.Errorf("a teleport gave %v", err)
	}
	if _, err := Maze(yard, -1); err == nil {
		t.Error("a negative budget was accepted")
	}
}

func TestRace(t *testing.T) {
	race, err := HiGHS{Path: need(t, "highs")}.Race(t.Context(), yard, 2)
	if err != nil || race.Search.Length != race.HiGHS.Length || race.HiGHS.Status != interdict.Optimal || race.Search.CPUSeconds <= 0 || race.HiGHS.CPUSeconds <= 0 {
		t.Errorf("got %+v (%v)", race, err)
	}
}

func TestLeadCountsCappedRunsApart(t *testing.T) {
	lap := func(s interdict.Status, seconds float64) Lap {
		return Lap{Status: s, Seconds: seconds, CPUSeconds: seconds * seconds}
	}
	finished, all := Races{
		{Search: lap(interdict.Optimal, 1), HiGHS: lap(interdict.Optimal, 2)},
		{Search: lap(interdict.Optimal, 2), HiGHS: lap(interdict.Optimal, 16)},
		{Search: lap(interdict.Optimal, 1), HiGHS: lap(interdict.Feasible, 32)},
		{Search: lap(interdict.Feasible, 32), HiGHS: lap(interdict.Feasible, 32)},
	}.Lead()
	if got := fmt.Sprintf("%.4v %.4v", finished, all); got != "{0002 4 16} {0003 8 64}" {
		t.Errorf("got %s", got)
	}
}
