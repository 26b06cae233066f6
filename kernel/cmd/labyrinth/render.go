package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/render"
)

func init() { register(newRenderCommand) }

func newRenderCommand() *cobra.Command {
	var (
		options render.Options
		to      string
	)
	cmd := &cobra.Command{
		Use:   "render NOTEBOOK...",
		Short: "Run notebooks and write them as web pages or slides",
		Long: `Run each notebook and write it as one file that works with the network off:
NAME.html or NAME.slides.html. Several notebooks also get an index.html.

The notebooks are only read. If a cell fails, nothing is written.`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"ipynb"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, notebooks []string) error {
			if to != "html" && to != "slides" {
				return usagef("--to must be html or slides, not %q", to)
			}
			options.Slides = to == "slides"
			d, err := depot.Open(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			written, err := render.Notebooks(cmd.Context(), d, notebooks, options)
			for _, path := range written {
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&to, "to", "html", "`FORMAT`: html or slides")
	cmd.Flags().StringVar(&options.Out, "out", "rendered", "write into `DIR`")
	cmd.Flags().BoolVar(&options.HideCode, "hide-code", false, "leave out the code, and keep prose and outputs")
	cmd.Flags().BoolVar(&options.Saved, "no-execute", false, "use the outputs saved in the notebooks")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions([]string{"html", "slides"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
