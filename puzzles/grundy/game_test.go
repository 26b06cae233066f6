package grundy

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// randomGame has the positions 0 to 11, and moves only to smaller ones.
func randomGame(r *rand.Rand) [][]int {
	moves := make([][]int, 12)
	for from := range moves {
		for to := range from {
			if r.IntN(3) == 0 {
				moves[from] = append(moves[from], to)
			}
		}
	}
	return moves
}

// The oracle is plain win-or-lose play of the two games together, with no values.
func TestSumsMatchPlayingThemOut(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		games := [2][][]int{randomGame(r), randomGame(r)}
		var wins [12][12]bool
		for a := range 12 {
			for b := range 12 {
				wins[a][b] = slices.ContainsFunc(games[0][a], func(to int) bool { return !wins[to][b] }) ||
					slices.ContainsFunc(games[1][b], func(to int) bool { return !wins[a][to] })
			}
		}
		at := [2]int{r.IntN(12), r.IntN(12)}
		var terms []Term
		var want, got [][2]int
		for i, moves := range games {
			terms = append(terms, NewGame("game", func(p int) []int { return moves[p] }).At(at[i]))
			for j, to := range moves[at[i]] {
				next := at
				if next[i] = to; !wins[next[0]][next[1]] {
					want = append(want, [2]int{i, j})
				}
			}
		}
		total := must(Sum(t.Context(), terms))
		for _, move := range total.Winning {
			got = append(got, [2]int{move.Term, move.Index})
		}
		same(t, got, want)
		same(t, total.Value > 0, wins[at[0]][at[1]])
	}
}

func TestALoopIsShownAndSpoilsNothing(t *testing.T) {
	game := NewGame("ring", func(p int) []int { return map[int][]int{9: {1, 5}, 5: {6}, 6: {0, 7}, 7: {5}, 1: {0}}[p] })
	for range 2 {
		_, err := game.Solve(t.Context(), 9)
		if loop, ok := errors.AsType[*LoopError[int]](err); !ok || !strings.HasSuffix(err.Error(), ": 5 → 6 → 7 → 5") || len(loop.Cycle) != 3 {
			t.Fatalf("got %v", err)
		}
	}
	same(t, must(game.Solve(t.Context(), 1)).Value, 1)

	_, err := NewGame("long", func(p int) []int { return []int{(p + 1) % 1000} }).Solve(t.Context(), 0)
	same(t, strings.HasSuffix(err.Error(), "11 → (987 more) → 999 → 0"), true)
	_, err = NewGame("NaN", func(p float64) []float64 { return nil }).Solve(t.Context(), math.NaN())
	same(t, err != nil, true)
}

func countdown(n int) []int { return []int{n - 1}[:min(n, 1)] }

func TestADeepGameNeedsNoStack(t *testing.T) {
	same(t, must(NewGame("countdown", countdown).Solve(t.Context(), 500_001)).Value, 1)
}

func TestAnEndlessGameIsUnknown(t *testing.T) {
	up := func(n int) []int { return []int{n + 1} }
	s := must(NewGame("up", up, WorkLimit(1000)).Solve(t.Context(), 0))
	same(t, s.String(), "up at 0: value unknown (work limit)")
	same(t, must(NewGame("up", up, TimeLimit(time.Nanosecond)).Solve(t.Context(), 0)).Stopped, OutOfTime)
	d := must(NewGame("up", up, WorkLimit(1000)).Reachable(t.Context(), 0))
	same(t, d.Unknown > 100 && d.Unknown == d.Total() && d.Stopped == OutOfWork, true)

	total := must(Sum(t.Context(), []Term{MustParseRule("nim").Heap(3), NewGame("up", up).At(0)}, WorkLimit(10)))
	same(t, total.Value == Unknown && len(total.Winning) == 0 && total.Stopped == OutOfWork, true)
}

func TestWythoffMatchesItsRules(t *testing.T) {
	game := NewGame("queen", func(p [2]int) (next [][2]int) {
		for _, way := range [][2]int{{1, 0}, {0, 1}, {1, 1}} {
			for a, b := p[0]-way[0], p[1]-way[1]; a >= 0 && b >= 0; a, b = a-way[0], b-way[1] {
				next = append(next, [2]int{a, b})
			}
		}
		return next
	})
	same(t, must(Wythoff(70)).Values, must(Tabulate(t.Context(), game, 70, 70)).Values)
}

func TestRandomMazesCountEveryMaze(t *testing.T) {
	recipe := maze.Recipe{Rows: 5, Cols: 5, Rocks: 0.15, Seed: 40}
	var want Distribution
	for i := range uint64(60) {
		one := recipe
		one.Seed += i
		want.Add(must(Solve(t.Context(), must(Duel(must(maze.Generate(one)))))).Value)
	}
	same(t, must(RandomMazes(t.Context(), DuelGame, recipe, 60)).Counts, want.Counts)

	d := must(RandomMazes(t.Context(), DuelGame, recipe, 60, WorkLimit(300)))
	same(t, d.Total() == 60 && d.Unknown > 0 && d.Unknown < 60 && d.Stopped == OutOfWork, true)
	same(t, must(RandomMazes(t.Context(), DuelGame, recipe, 60, WorkLimit(300), Threads(1))), d)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d = must(RandomMazes(ctx, CramGame, recipe, 60))
	same(t, d.Unknown == 60 && d.Stopped == Interrupted, true)
}

func TestEmptyBoards(t *testing.T) {
	same(t, must(EmptyBoards(t.Context(), CramGame, 4, 3)).Values, [][]Value{{0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {2, 0, 1}})
	grid := must(EmptyBoards(t.Context(), DuelGame, 2, 6))
	same(t, grid.Values, [][]Value{{0, 0, 0, 0, 0, 0}, {0, 1, 2, 3, 0, 1}})
	grid = must(EmptyBoards(t.Context(), DuelGame, 7, 7, WorkLimit(1000)))
	same(t, grid.Values[6][6] == Unknown && grid.Stopped == OutOfWork && grid.Distribution().Total() == 49, true)
}
