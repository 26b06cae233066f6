package grundy_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/grundy"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func ExampleNewGame() {
	squares := grundy.NewGame("take a square", func(n int) (next []int) {
		for k := 1; k*k <= n; k++ {
			next = append(next, n-k*k)
		}
		return next
	})
	s, _ := squares.Solve(context.Background(), 29)
	fmt.Println(s.Value > 0, s.Winning)
	// Output: true [20]
}

func ExampleHeaps() {
	s, _ := grundy.Heaps(context.Background(), grundy.MustParseRule("kayles"), 200)
	fmt.Println(s.Values[:12])
	fmt.Println(s)
	// Output:
	// [0 1 2 3 1 4 3 2 1 4 2 6]
	// Kayles (0.77), heaps 0 to 199: period 12 from heap 71, proven
}

func ExampleSum() {
	nim, kayles := grundy.MustParseRule("nim"), grundy.MustParseRule("0.77")
	total, _ := grundy.Sum(context.Background(), []grundy.Term{nim.Heap(2), kayles.Heap(5)})
	fmt.Println(total)
	// Output: value 6: the player to move wins, as by moving in 0.77 from 5 to 1+3
}

func ExampleDuel() {
	start, _ := grundy.Duel(maze.MustParse(`
		S..
		..T`))
	a, _ := grundy.Analyse(context.Background(), start)
	fmt.Println(a)
	// Output: value 2: the player to move wins by 0,1 or 1,1
}
