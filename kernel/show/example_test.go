package show_test

import (
	"github.com/labyrinth-keeper/labyrinth/kernel/show"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// In a notebook this is a picture.
func ExampleResult() {
	m := maze.MustParse(`
		S.T
		...`)
	show.Result(interdict.Maze(show.Context(), m, 1))
	// Output:
	//   0 1 2
	// 0 S X T
	// 1 └───┘
	// S entrance  X wall  T treasure
	// 2 → 4 steps with walls at 0,1 (proven optimal)
}

func ExampleTable() {
	t := show.NewTable("search", "nodes")
	t.Add("every plan", 1198774720)
	t.Add("by routes", 90210)
	show.It(t)
	// Output:
	// search              nodes
	// every plan  1,198,774,720
	// by routes          90,210
}

func ExampleCheck() {
	show.Check(40, 6*7, "Count again.")
	show.Check(42, 6*7, "Count again.")
	// Output:
	// ✗ Not yet. It is not 40. Count again.
	// ✓ Right. It is 42.
}
