package lab

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/source"
)

// alsoForCells are other people's packages that a cell may import with the network off.
var alsoForCells = []string{
	"github.com/janpfeifer/gonb/gonbui",
	"gonum.org/v1/plot/plotter", "gonum.org/v1/plot/plotutil",
	"flag", "math/big", "math/rand/v2", "testing", "text/tabwriter",
}

// warm fetches and compiles all that a cell can import, in a workspace like
// GoNB's and through the same scripts, or the build cache would not match. It
// runs at every start, since Go drops what has not been used for some days.
func (k *Kernel) warm(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "labyrinth-warm-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for name, text := range map[string]string{
		"go.mod":  fmt.Sprintf("module warm\ngo %s\n", source.GoVersion()),
		"go.work": fmt.Sprintf("go %s\nuse .\nuse %q\n", source.GoVersion(), k.source),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	packages, err := k.cellPackages()
	if err != nil {
		return err
	}
	cmd := depot.Command(ctx, k.launcher(), append([]string{"go", "build"}, packages...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "LABYRINTH_WARMING=1")
	return k.depot.Run(ctx, "Fetching and compiling the packages that cells use", cmd)
}

// warmGame compiles the packages of the game's engine as package web will, which
// leaves the first cell that shows the game only the linking to do.
func (k *Kernel) warmGame(ctx context.Context) error {
	cmd := depot.Command(ctx, k.launcher(), "env", "GOOS=js", "GOARCH=wasm", "GOWORK=off",
		"go", "list", "-export", "-trimpath", "./kernel/web/engine")
	cmd.Dir = k.source
	cmd.Env = append(cmd.Environ(), "LABYRINTH_WARMING=1")
	return k.depot.Run(ctx, "Compiling the game's packages", cmd)
}

// cellPackages lists the packages directly under puzzles and kernel.
func (k *Kernel) cellPackages() ([]string, error) {
	packages := slices.Clone(alsoForCells)
	for _, pattern := range []string{"puzzles/*/*.go", "kernel/*/*.go"} {
		files, err := fs.Glob(os.DirFS(k.source), pattern)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if !strings.HasSuffix(file, "_test.go") {
				packages = append(packages, path.Join(source.Module, path.Dir(file)))
			}
		}
	}
	return slices.Compact(packages), nil
}
