package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func init() {
	solveExtensions = append(solveExtensions, func(cmd *cobra.Command, s *solver) {
		var path string
		cmd.Flags().StringVar(&path, "proof", "", "write to `FILE` a certificate that the check command verifies")
		cmd.MarkFlagsMutuallyExclusive("proof", "curve")
		s.wrappers = append(s.wrappers, func(solve engine) engine {
			if path == "" {
				return solve
			}
			return func(ctx context.Context, m *maze.Maze, budget int, options ...interdict.Option) (r interdict.Result, err error) {
				if s.engine != "search" {
					return r, usagef("--proof needs --engine search")
				}
				err = withProof(cmd, path, func(write interdict.Option) (proven bool, err error) {
					r, err = solve(ctx, m, budget, append(options, write)...)
					return r.Status == interdict.Optimal, err
				})
				return r, err
			}
		})
	})
}

// withProof hands solve the option that writes a certificate. The file at path
// changes only if the proof is completed.
func withProof(cmd *cobra.Command, path string, solve func(write interdict.Option) (proven bool, err error)) error {
	there, err := os.Stat(path)
	if input, _ := os.Stat(cmd.Flags().Arg(0)); err == nil && os.SameFile(there, input) {
		return usagef("--proof would overwrite %s", path)
	}
	if err == nil && !there.Mode().IsRegular() {
		// A pipe or a device must be written, not replaced.
		pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = solve(interdict.WriteProof(pipe))
		return errors.Join(err, pipe.Close())
	}
	f, err := os.Create(path + "." + rand.Text()[:8] + ".partial")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(f.Name()) }()
	proven, err := solve(interdict.WriteProof(f))
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	if !proven {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s was not written: the search stopped short of a proof\n", path)
		return nil
	}
	return os.Rename(f.Name(), path)
}
