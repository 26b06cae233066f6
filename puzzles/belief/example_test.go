package belief_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// The histories grow in number while the rooms dwindle.
func Example() {
	hall, _ := belief.Path(5)
	trace, _ := belief.MustMove(hall).Search(belief.OneByOne(1, 2, 3, 3, 2, 1))
	fmt.Println(trace)
	// Output:
	// step 1 (not in 1): rooms possible 4, histories 4
	// step 2 (not in 2): rooms possible 3, histories 5
	// step 3 (not in 3): rooms possible 3, histories 8
	// step 4 (not in 3): rooms possible 1, histories 6
	// step 5 (not in 2): rooms possible 1, histories 6
	// step 6 (not in 1): rooms possible 0, histories 0
	// no history survives step 6 (not in 1)
}

func ExampleHero_Hunt() {
	yard, _ := belief.Grid(5, 5)
	for _, searchers := range []int{2, belief.Fewest} {
		hunt, _ := belief.MustMove(yard).Hunt(context.Background(), searchers)
		fmt.Println(hunt)
	}
	// Output:
	// 2 searchers cannot be sure to catch the hero (proven)
	// 3 searchers will catch the hero within 30 rounds (proven shortest; fewer searchers cannot win)
}

func ExampleHero_Escape() {
	house, _ := belief.Corridors("porch-hall-kitchen")
	schedule, _ := house.ParseSchedule("porch; hall; kitchen")
	fmt.Println(belief.MustMove(house).Escape(schedule))
	// Output: hall porch hall <nil>
}

func ExampleBesiege() {
	m := maze.MustParse("S..\n...\n..T")
	siege, _ := belief.Besiege(m, maze.Pos{Row: 1, Col: 1}, maze.Pos{Row: 0, Col: 1})
	fmt.Println(siege)
	// Output:
	// 0 walls: 4 steps, shortest routes 6
	// 1 wall: 4 steps, shortest routes 2
	// 2 walls: 4 steps, shortest routes 1
}
