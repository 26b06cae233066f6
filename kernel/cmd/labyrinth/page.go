package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
)

// A pageFile is a flag that names an HTML file to save. Insisting on the ending
// keeps a slip from overwriting the maze.
type pageFile string

func (p *pageFile) Type() string   { return "FILE" }
func (p *pageFile) String() string { return string(*p) }

func (p *pageFile) Set(path string) error {
	if ending := strings.ToLower(filepath.Ext(path)); ending != ".html" && ending != ".htm" {
		return errors.New("the name must end in .html")
	}
	*p = pageFile(path)
	return checkFolder(path)
}

// save makes the stepper only if a file wants it.
func (p *pageFile) save(cmd *cobra.Command, steps func() (*board.Stepper, error)) error {
	if *p == "" {
		return nil
	}
	stepper, err := steps()
	if err == nil {
		err = stepper.Save(p.String())
	}
	if err == nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "saved", p)
	}
	return err
}
