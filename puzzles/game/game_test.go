package game_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func at(row, col int) maze.Pos { return maze.Pos{Row: row, Col: col} }

func TestRefusalsSayWhy(t *testing.T) {
	m := maze.MustParse("S.#.\n....\n..#T")
	for _, c := range []struct {
		walls int
		at    maze.Pos
		want  string
	}{
		{1, at(1, 2), "would seal the maze"},
		{1, at(0, 2), "rock already"},
		{1, at(0, 0), "only on plain floor"},
		{1, at(3, 0), "outside the maze"},
		{0, at(0, 1), "no walls left"},
	} {
		_, err := must(game.New(m.WithBudget(c.walls))).Toggle(c.at)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, maze.ErrSealed) != strings.Contains(c.want, "seal") {
			t.Errorf("a wall at %v: %v, want %q", c.at, err, c.want)
		}
	}
}

func TestNewRefusesWhatCannotBePlayed(t *testing.T) {
	m := maze.MustParse("S..\n..T")
	for want, l := range map[string]game.Link{
		"no maze":         {},
		"how many walls":  {Maze: m},
		"the budget is 0": {Maze: m.WithBudget(0), Walls: []maze.Pos{at(0, 1)}},
		"sealed":          {Maze: m.WithBudget(2), Walls: []maze.Pos{at(0, 1), at(1, 1)}},
		"up to 64×64":     {Maze: maze.MustParse("S" + strings.Repeat(".", 63) + "T").WithBudget(1)},
	} {
		if _, err := game.New(l.Maze, l.Walls...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestUndoRetracesEveryMove(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := game.Levels()[2].Maze
	g := must(game.New(m))
	var past [][]maze.Pos
	for range 500 {
		next, err := g.Toggle(at(random.IntN(3), random.IntN(m.Cols())))
		if random.IntN(20) == 0 && len(g.Walls()) > 0 {
			next, err = g.Reset(), nil
		}
		if err != nil {
			continue
		}
		past, g = append(past, g.Walls()), next
		if g.Left() < 0 || g.Left()+len(g.Walls()) != budget(m) || g.Walk().Length != must(m.Walk(g.Walls()...)).Length {
			t.Fatalf("walls %v: %d left, length %d", g.Walls(), g.Left(), g.Walk().Length)
		}
	}
	for _, want := range slices.Backward(past) {
		if g, _ = g.Undo(); !slices.Equal(g.Walls(), want) {
			t.Fatalf("undo gave %v, want %v", g.Walls(), want)
		}
	}
	if _, ok := g.Undo(); ok || len(past) < 50 {
		t.Errorf("after %d moves, undo went past the start: %v", len(past), ok)
	}
}

func TestUndoTakesOffTheWallsOfALink(t *testing.T) {
	g, ok := must(game.New(game.Levels()[0].Maze, at(1, 1), at(1, 4))).Undo()
	if !ok || !slices.Equal(g.Walls(), []maze.Pos{at(1, 1)}) {
		t.Errorf("undo gave %v, %v", g.Walls(), ok)
	}
}

func TestHintsLeadToTheOptimumFromAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, level := range game.Levels() {
		m := level.Maze
		best := must(interdict.Maze(t.Context(), m, budget(m)))
		for tries := range 10 {
			g := must(game.New(m))
			for range tries {
				if next, err := g.Toggle(m.Pos(random.IntN(m.Rows() * m.Cols()))); err == nil {
					g = next
				}
			}
			for range 2 * budget(m) {
				if hint, ok := g.Hint(t.Context(), best); ok {
					if hint.Lift != slices.Contains(g.Walls(), hint.At) {
						t.Fatalf("%s: hint %+v with walls %v", m.Name(), hint, g.Walls())
					}
					g = must(g.Toggle(hint.At))
				}
			}
			if g.Walk().Length != best.Length {
				t.Errorf("%s: hints ended at %d of %d", m.Name(), g.Walk().Length, best.Length)
			}
		}
	}
}

func TestHintKeepsWallsOfAnotherBestPlan(t *testing.T) {
	m := maze.MustParse("..#..\n.....\nS...T\n.....\n..#..").WithBudget(2)
	best := must(interdict.Score(m, at(1, 2), at(2, 2)))
	if hint, ok := must(game.New(m, at(3, 2))).Hint(t.Context(), best); !ok || hint.Lift {
		t.Errorf("hint %+v, %v: the wall at 3,2 is as good", hint, ok)
	}
}

func TestStars(t *testing.T) {
	for length, want := range map[int]int{10: 0, 12: 1, 14: 2, 16: 2, 18: 3} {
		if got := game.Stars(length, interdict.Result{Before: 10, Length: 18}); got != want {
			t.Errorf("%d steps earn %d stars, want %d", length, got, want)
		}
	}
}
