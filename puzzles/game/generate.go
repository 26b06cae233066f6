package game

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// grades are the difficulties. Changing one changes the level behind every seed.
var grades = []struct {
	rows, cols, walls, checkpoints int
	gain                           int // the best plan adds at least this many steps
	trap                           int // and beats greedy play by at least this many
}{
	{5, 7, 2, 0, 4, 0},
	{6, 8, 3, 0, 6, 2},
	{7, 9, 4, 0, 10, 4},
	{8, 11, 5, 0, 14, 6},
	{8, 12, 6, 1, 20, 8},
}

// Generate returns a new level, of a difficulty from 1 to 5. It draws random
// mazes until the solver finds one worth playing: from difficulty 2 on, one
// that greedy play gets wrong. The same difficulty and seed give the same level.
func Generate(ctx context.Context, difficulty int, seed uint32) (*maze.Maze, error) {
	if difficulty < 1 || difficulty > len(grades) {
		return nil, fmt.Errorf("the difficulty is from 1 to %d, not %d", len(grades), difficulty)
	}
	grade := grades[difficulty-1]
	for draw := uint64(0); ctx.Err() == nil; draw++ {
		m, err := maze.Generate(maze.Recipe{
			Rows: grade.rows, Cols: grade.cols, Checkpoints: grade.checkpoints, Rocks: 0.17, Seed: uint64(seed)<<32 | draw,
		})
		if err != nil {
			return nil, err
		}
		greedy, err := interdict.Greedy(ctx, m, grade.walls)
		if err != nil {
			return nil, err
		}
		best, err := interdict.Maze(ctx, m, grade.walls, interdict.Threads(1))
		if err != nil {
			return nil, err
		}
		if best.Status == interdict.Optimal && best.Length >= best.Before+grade.gain && best.Length >= greedy.Length+grade.trap {
			return m.WithBudget(grade.walls).WithName(fmt.Sprintf("Difficulty %d, seed %d", difficulty, seed)), nil
		}
	}
	return nil, ctx.Err()
}
