package game

import "github.com/labyrinth-keeper/labyrinth/puzzles/maze"

// A Level is one of the five labyrinths.
type Level struct {
	Maze  *maze.Maze // with its name and budget
	Brief string     // what to tell the player first
}

// Levels returns the five labyrinths. They grow harder by two measures: there
// are more plans to choose from, and greedy play, which wins the first, falls
// further short of the optimum.
func Levels() []Level {
	level := func(name string, walls int, brief, tiles string) Level {
		return Level{maze.MustParse(tiles).WithName(name).WithBudget(walls), brief}
	}
	return []Level{
		level("The Cellar", 2, "The hero always takes the shortest way to the gem. Put up two walls to make that way as long as you can.", `
			...#...
			......T
			S#..#..
			.#..#..
			.#.....`),
		level("The Guardroom", 3, "The wall that hurts most right now is bait. The hero cannot slip between two corners, so a barrier may run on a slant.", `
			......#.
			..##..#T
			S.......
			.....#..
			........
			..#.....`),
		level("The Crypt", 4, "A wall that gains nothing alone may be half of a good idea. Let the rock do most of the work.", `
			.....#...
			.##.....T
			....#..##
			....#....
			.........
			S##......
			.....##..`),
		level("The Shrine", 5, "This hero must visit the flag before the gem. One barrier can be in the way twice.", `
			.#....#....
			...........
			........##.
			S..........
			#.......#..
			.......1...
			.......##.T
			.....#....#`),
		level("The Dragon's Vault", 6, "Two flags, in order, and then the gem. Find the passages that he will need more than once.", `
			......#.#...
			#..#..#.#.##
			#.##1......T
			S....##.#...
			........#.#.
			.....#....##
			.....#......
			..##.#.#2#..
			.....#.#.#..`),
	}
}
