package game_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func Example() {
	g, _ := game.New(game.Levels()[0].Maze)
	g, _ = g.Toggle(maze.Pos{Row: 1, Col: 1})
	fmt.Println(g.Walk().Length, "steps,", g.Left(), "wall left")

	_, err := g.Toggle(maze.Pos{Row: 0, Col: 1})
	fmt.Println(err)

	g, _ = g.Undo()
	fmt.Println(g.Walk().Length, "steps")
	// Output:
	// 9 steps, 1 wall left
	// a wall there would seal the maze, and the hero must have a way through
	// 7 steps
}

func ExampleGame_GoCell() {
	g, _ := game.New(maze.MustParse("S..\n..T").WithBudget(1), maze.Pos{Row: 0, Col: 1})
	fmt.Print(g.GoCell())
	// Output:
	// var myMaze = maze.MustParse(`
	//     budget: 1
	//     S..
	//     ..T`)
	// var myWalls = []maze.Pos{{Row: 0, Col: 1}}
	// %%
	// show.Result(interdict.Score(myMaze, myWalls...))
}

func ExampleGenerate() {
	m, _ := game.Generate(context.Background(), 3, 7)
	fmt.Println(m)
	// Output:
	// budget: 4
	// #......#.
	// .........
	// S..#.....
	// ##.....#T
	// ..#..#.#.
	// ....#...#
	// #.......#
}
