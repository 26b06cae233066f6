package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func init() { register(newGenerateCommand) }

func newGenerateCommand() *cobra.Command {
	var (
		recipe  maze.Recipe
		budget  budgetFlag
		pathery bool
		out     figureFiles
	)
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Print a random maze",
		Long:  "Print a random maze that has a way through. The same flags give the same maze.",
		Example: `  labyrinth generate --rows 9 --cols 15 --seed 7 --budget 5 > maze.txt
  labyrinth generate --seed 7 | labyrinth solve - --budget 4`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			m, err := maze.Generate(recipe)
			if err != nil {
				return usageError{err}
			}
			if budget.given {
				m = m.WithBudget(budget.walls)
			}
			write := m.String
			if pathery {
				write = m.Code
			}
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSuffix(write(), "\n")); err != nil {
				return err
			}
			return out.save(cmd, func() figure.Figure { return board.New(m) })
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&recipe.Rows, "rows", 7, "make `N` rows")
	flags.IntVar(&recipe.Cols, "cols", 13, "make `N` columns")
	flags.Float64Var(&recipe.Rocks, "rocks", 0.15, "the `SHARE` of tiles that are rock, from 0 to 1")
	flags.IntVar(&recipe.Checkpoints, "checkpoints", 0, "place `N` checkpoints")
	flags.Uint64Var(&recipe.Seed, "seed", 1, "seed the random numbers with `N`")
	flags.Var(&budget, "budget", `write this budget into the maze: a number, or "unlimited"`)
	flags.BoolVar(&pathery, "pathery", false, "print a Pathery map code")
	flags.Var(&out, "out", "also save a picture as .svg, .png or .pdf (may be repeated)")
	return cmd
}
