package milp_test

import (
	"context"
	"fmt"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

var yard = maze.MustParse(`
	S....
	.#...
	....T`)

func ExamplePrice() {
	prices, _ := milp.Price(yard, maze.Pos{Row: 0, Col: 1}, maze.Pos{Row: 2, Col: 3})
	fmt.Println(prices)
	// Output:
	// 0 # 6 7 8
	// 1 # 5 6 7
	// 2 3 4 # 8
	// gap 8
}

func ExampleMaze() {
	model, _ := milp.Maze(yard, 2)
	for _, f := range model.Families() {
		fmt.Println(f.Rows, "×", f.Formula)
	}
	// Output:
	// 32 × price(v) − price(u) ≤ 1 + M(u,v) · wall(u)
	// 1 × Σ wall(v) ≤ b
	// 13 × in(v) − out(v) = 0; in(goal) = 1
	// 12 × in(v) + wall(v) ≤ 1
	// 1 × price(goal) = 6 + 2 · gain
}

func ExampleHiGHS_Maze() {
	highs := milp.HiGHS{TimeLimit: time.Minute}
	fmt.Println(highs.Maze(context.Background(), yard, 2))
}
