package game_test

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/proof"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func budget(m *maze.Maze) int {
	walls, _ := m.Budget()
	return walls
}

// luckiestGreedy is the longest walk that placing the best single wall again
// and again can reach, however its ties are broken.
func luckiestGreedy(m *maze.Maze) (longest int) {
	floor := m.Find(maze.Tile{Kind: maze.Floor})
	plans := map[string][]maze.Pos{"": nil}
	for range budget(m) {
		next := map[string][]maze.Pos{}
		for _, plan := range plans {
			byLength, top := map[int][][]maze.Pos{}, 0
			for _, p := range floor {
				more := append(slices.Clone(plan), p)
				if walk, err := m.Walk(more...); err == nil {
					byLength[walk.Length], top = append(byLength[walk.Length], more), max(top, walk.Length)
				}
			}
			for _, tie := range byLength[top] {
				slices.SortFunc(tie, maze.Pos.Compare)
				next[maze.FormatWalls(tie)] = tie
			}
			longest = max(longest, top)
		}
		plans = next
	}
	return longest
}

func TestLevelsGrowHarderAndDefeatGreed(t *testing.T) {
	levels := game.Levels()
	if len(levels) != 5 {
		t.Fatalf("%d levels", len(levels))
	}
	lastPlans, lastShortfall := new(big.Int), -1
	for i, level := range levels {
		m := level.Maze
		var certificate bytes.Buffer
		best := must(interdict.Maze(t.Context(), m, budget(m), interdict.WriteProof(&certificate)))
		if checked := must(proof.CheckMaze(t.Context(), m, budget(m), &certificate)); checked.Length != best.Length {
			t.Errorf("%s: the solver says %d, the checker %d", m.Name(), best.Length, checked.Length)
		}
		if len(best.Walls) != budget(m) {
			t.Errorf("%s: the best plan needs only %d walls", m.Name(), len(best.Walls))
		}
		if lucky := luckiestGreedy(m); (lucky == best.Length) != (i == 0) {
			t.Errorf("%s: greedy play can reach %d of %d", m.Name(), lucky, best.Length)
		}
		plans := new(big.Int).Binomial(int64(len(m.Find(maze.Tile{Kind: maze.Floor}))), int64(budget(m)))
		shortfall := best.Length - must(interdict.Greedy(t.Context(), m, budget(m))).Length
		t.Logf("%s: %v plans, %d steps become %d, greedy is %d short", m.Name(), plans, best.Before, best.Length, shortfall)
		if plans.Cmp(lastPlans) <= 0 || shortfall <= lastShortfall {
			t.Errorf("%s is no harder than the level before", m.Name())
		}
		lastPlans, lastShortfall = plans, shortfall
	}
}

func TestGeneratedLevelsDefeatGreed(t *testing.T) {
	seen := map[string]bool{}
	for difficulty := 1; difficulty <= 5; difficulty++ {
		for seed := range uint32(3) {
			m := must(game.Generate(t.Context(), difficulty, seed))
			best, greedy := must(interdict.Maze(t.Context(), m, budget(m))), must(interdict.Greedy(t.Context(), m, budget(m)))
			if best.Length <= best.Before || difficulty > 1 && greedy.Length >= best.Length || seen[m.String()] {
				t.Errorf("%s is dull or a repeat: %d before, %d greedy, %d best", m.Name(), best.Before, greedy.Length, best.Length)
			}
			seen[m.String()] = true
		}
	}
	for _, difficulty := range []int{0, 6} {
		if _, err := game.Generate(t.Context(), difficulty, 1); err == nil {
			t.Errorf("difficulty %d was accepted", difficulty)
		}
	}
}
