package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

func init() { register(newInstallCommand) }

func newInstallCommand() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Set up the notebook kernel without starting JupyterLab",
		Long: `Set up all that lab needs, and offer the kernel to your own Jupyter.

With --prefix, set the kernel up for every user of an existing Jupyter or
JupyterHub. Give that Jupyter's Python environment, or /usr/local.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			specDir, err := installKernel(cmd.Context(), prefix, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Installed the kernel \"Go (Labyrinth)\" in %s\n", specDir)
			return nil
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "install for all users, under `DIR`/share")
	return cmd
}

func installKernel(ctx context.Context, prefix string, progress io.Writer) (specDir string, err error) {
	if prefix != "" {
		return lab.InstallShared(ctx, prefix, progress)
	}
	d, err := depot.Open(progress)
	if err != nil {
		return "", err
	}
	_, kernel, err := lab.SetUp(ctx, d, lab.ToInstall)
	if err != nil {
		return "", err
	}
	return kernel.Register()
}
