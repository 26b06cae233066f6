package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

func init() {
	solveExtensions = append(solveExtensions, func(cmd *cobra.Command, s *solver) {
		s.engines["highs"] = func(ctx context.Context, m *maze.Maze, budget int, _ ...interdict.Option) (interdict.Result, error) {
			if _, err := milp.Price(m); err != nil { // refuse the maze before installing anything
				return interdict.Result{}, err
			}
			h, line, err := s.highs(cmd)
			if err != nil {
				return interdict.Result{}, err
			}
			defer line.clear()
			return h.Maze(ctx, m, budget)
		}
	})
}

// highs returns HiGHS with the limits of solve, and the line that it reports to.
func (s *solver) highs(cmd *cobra.Command) (milp.HiGHS, *progressLine, error) {
	for _, flag := range []string{"work", "start", "proof"} {
		if cmd.Flags().Changed(flag) {
			return milp.HiGHS{}, nil, usagef("--%s needs --engine search", flag)
		}
	}
	h, err := needHiGHS(cmd)
	line := newProgressLine(cmd)
	h.TimeLimit, h.Threads, h.Seed = s.time.Duration, s.threads, s.seed
	h.Progress = func(p interdict.Progress) { line.printf("HiGHS · %s", board.Progress(p)) }
	return h, line, err
}

// needHiGHS finds the program on PATH, or installs it on first use.
func needHiGHS(cmd *cobra.Command) (h milp.HiGHS, err error) {
	d, err := depot.Open(cmd.ErrOrStderr())
	if err == nil {
		h.Path, err = d.Need(cmd.Context(), depot.HiGHS)
	}
	return h, err
}
