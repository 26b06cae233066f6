package keep_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/kernel/keep"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func ExampleValue() {
	m := maze.MustParse(`
		S....
		.#...
		....T`)
	for _, budget := range []int{2, 2, 0} {
		best, err := keep.Value(context.Background(), func(ctx context.Context) (interdict.Result, error) {
			fmt.Println("solving with", budget, "walls")
			return interdict.Maze(ctx, m, budget)
		}, m, budget)
		fmt.Println(best.Length, err)
	}
	// Output:
	// solving with 2 walls
	// 8 <nil>
	// 8 <nil>
	// solving with 0 walls
	// 6 <nil>
}
