package interdict_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

var cellar = maze.MustParse(`
	.......
	S..#..T
	.......
	.......`)

func ExampleMaze() {
	r, _ := interdict.Maze(context.Background(), cellar, 4)
	fmt.Printf("%d walls: from %d to %d steps, %s\n", len(r.Walls), r.Before, r.Length, r.Status)
	// Output: 4 walls: from 8 to 12 steps, optimal
}

// Walls pay off together, so the best single wall can lead astray.
func ExampleMazeCurve() {
	curve, _ := interdict.MazeCurve(context.Background(), cellar, 4)
	for _, best := range curve {
		greedy, _ := interdict.Greedy(context.Background(), cellar, best.Budget)
		fmt.Printf("%d walls: %d steps, greedy %d\n", best.Budget, best.Length, greedy.Length)
	}
	// Output:
	// 0 walls: 8 steps, greedy 8
	// 1 walls: 8 steps, greedy 8
	// 2 walls: 10 steps, greedy 8
	// 3 walls: 10 steps, greedy 8
	// 4 walls: 12 steps, greedy 10
}
