package depot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrNoConda means that no conda-forge client is installed.
var ErrNoConda = errors.New("none of micromamba, mamba and conda is on PATH")

// FindConda returns the quickest conda-forge client that the user has.
func FindConda() (string, error) {
	// The installers often leave only a shell function, and one of these variables.
	for _, name := range []string{"micromamba", "mamba", os.Getenv("MAMBA_EXE"), "conda", os.Getenv("CONDA_EXE")} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNoConda
}

// Conda creates an environment in dir from conda-forge, having said what it fetches.
func (d Depot) Conda(ctx context.Context, dir, what string, packages ...string) error {
	conda, err := FindConda()
	if err != nil {
		return err
	}
	d.Sayf("Fetching %s from conda-forge with %s (%s) into %s", what, filepath.Base(conda), strings.Join(packages, ", "), dir)
	args := append([]string{"create", "--yes", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}, packages...)
	return d.Run(ctx, "Installing "+what, Command(ctx, conda, args...))
}

// Program is a program that conda-forge offers.
type Program struct {
	Title   string // as people write it
	Name    string // of the executable
	Package string // on conda-forge
}

// The programs that only some commands need.
var (
	HiGHS = Program{Title: "HiGHS", Name: "highs", Package: "highs"}
	Npm   = Program{Title: "npm", Name: "npm", Package: "nodejs"}
)

// Find returns the program's path, from PATH or the depot, without fetching it.
func (d Depot) Find(p Program) (path string, found bool) {
	if path, err := exec.LookPath(p.Name); err == nil {
		return path, true
	}
	return d.Path(p.Package, "bin", p.Name), d.Has(p.Package)
}

// Need returns the program's path, installing it on first use.
func (d Depot) Need(ctx context.Context, p Program) (string, error) {
	if path, found := d.Find(p); found {
		return path, nil
	}
	return d.Install(ctx, p)
}

// Install gives the depot its own copy of the program, whatever PATH holds.
func (d Depot) Install(ctx context.Context, p Program) (string, error) {
	dir, err := d.Make(ctx, p.Package, func(dir string) error { return d.Conda(ctx, dir, p.Title, p.Package) })
	if errors.Is(err, ErrNoConda) {
		return "", fmt.Errorf("%s is missing: put %s on PATH, or install micromamba so that it can be fetched (%w)", p.Title, p.Name, err)
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "bin", p.Name), nil
}
