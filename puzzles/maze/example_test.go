package maze_test

import (
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func ExampleMaze_Walk() {
	m := maze.MustParse(`
		S...T
		.#...
		.....`)
	walk, _ := m.Walk(maze.Pos{Row: 0, Col: 2})
	fmt.Println(walk.Length, "steps:", maze.FormatWalls(walk.Route))

	_, err := m.Walk(maze.Pos{Row: 0, Col: 1}, maze.Pos{Row: 1, Col: 0})
	fmt.Println(err)
	// Output:
	// 8 steps: 0,0 1,0 2,0 2,1 2,2 1,2 1,3 0,3 0,4
	// the maze is sealed: no way leads from the entrance at 0,0 to the treasure at 0,4
}

// A recipe gives the same maze in every release.
func ExampleGenerate() {
	m, _ := maze.Generate(maze.Recipe{Rows: 4, Cols: 9, Rocks: 0.25, Checkpoints: 1, Seed: 7})
	fmt.Println(m)
	// Output:
	// S.#.#.#.T
	// 1........
	// .#..#....
	// ....#..#.
}
