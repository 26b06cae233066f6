package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

func init() { register(newDoctorCommand) }

func newDoctorCommand() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what the notebooks still need, and how to get it",
		Long:  "List each part of the set-up, changing nothing. Exit with 1 if a part that notebooks need is missing.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			findings, err := lab.Examine(cmd.Context(), prefix)
			if err != nil {
				return err
			}
			var missing []string
			for _, f := range findings {
				state := "ok"
				switch {
				case f.Present:
				case f.Optional:
					state = "optional"
				default:
					state = "missing"
					missing = append(missing, f.Part)
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%-9s %-11s %s\n", state, f.Part, f.Detail)
			}
			if len(missing) > 0 {
				return fmt.Errorf("the notebooks need: %s", strings.Join(missing, ", "))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "examine the installation for all users under `DIR`")
	return cmd
}
