package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
)

// Jupyter is an installation of JupyterLab, which brings nbconvert with it.
type Jupyter struct {
	bin string // the folder of its programs
}

const (
	jupyterItem = "jupyter"
	oldestLab   = 4
)

// Command prepares "jupyter SUBCOMMAND ARGS" from this installation.
func (j Jupyter) Command(ctx context.Context, subcommand string, args ...string) *exec.Cmd {
	script := filepath.Join(j.bin, "jupyter-"+subcommand)
	// Some of conda's scripts cannot find their own Python if its path has a space.
	if python := filepath.Join(j.bin, "python"); exists(python) && exists(filepath.Join(j.bin, "..", "conda-meta")) {
		return depot.Command(ctx, python, append([]string{script}, args...)...)
	}
	return depot.Command(ctx, script, args...)
}

// FindJupyter returns the JupyterLab on PATH, or else the depot's. It installs nothing.
func FindJupyter(ctx context.Context, d depot.Depot) (Jupyter, error) {
	j, err := jupyterOnPath(ctx)
	if err != nil && d.Has(jupyterItem) {
		return Jupyter{bin: d.Path(jupyterItem, "bin")}, nil
	}
	return j, err
}

func jupyterOnPath(ctx context.Context) (Jupyter, error) {
	path, err := exec.LookPath("jupyter-lab")
	if err != nil {
		return Jupyter{}, errors.New("JupyterLab is not on PATH")
	}
	j := Jupyter{bin: filepath.Dir(path)}
	if !exists(filepath.Join(j.bin, "jupyter-nbconvert")) {
		// pipx and Homebrew link only some of an environment's programs.
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return Jupyter{}, err
		}
		j.bin = filepath.Dir(path)
	}
	return j, j.check(ctx)
}

// check runs the program, as a version manager's shim may lead nowhere.
func (j Jupyter) check(ctx context.Context) error {
	out, err := j.Command(ctx, "lab", "--version").Output()
	if err != nil {
		return fmt.Errorf("the JupyterLab in %s does not start: %w", j.bin, err)
	}
	version := strings.TrimSpace(string(out))
	first, _, _ := strings.Cut(version, ".")
	if major, err := strconv.Atoi(first); err != nil || major < oldestLab {
		return fmt.Errorf("the JupyterLab in %s is version %s, and %d or later is needed", j.bin, version, oldestLab)
	}
	for _, name := range []string{"jupyter-nbconvert", "jupyter-trust"} {
		if !exists(filepath.Join(j.bin, name)) {
			return fmt.Errorf("the JupyterLab in %s lacks %s", j.bin, name)
		}
	}
	return nil
}

// NeedJupyter is FindJupyter, installing a private JupyterLab if there is none.
func NeedJupyter(ctx context.Context, d depot.Depot) (Jupyter, error) {
	j, why := FindJupyter(ctx, d)
	if why == nil {
		return j, nil
	}
	dir, err := d.Make(ctx, jupyterItem, func(dir string) error {
		d.Sayf("%v, so Labyrinth sets up one of its own (about 500 MB on disk).", why)
		if err := installJupyter(ctx, d, dir); err != nil {
			return err
		}
		return Jupyter{bin: filepath.Join(dir, "bin")}.check(ctx)
	})
	return Jupyter{bin: filepath.Join(dir, "bin")}, err
}

func installJupyter(ctx context.Context, d depot.Depot, dir string) error {
	wanted := fmt.Sprintf("jupyterlab>=%d,<%d", oldestLab, oldestLab+1)
	condaErr := d.Conda(ctx, dir, "JupyterLab", wanted)
	if condaErr == nil || ctx.Err() != nil {
		return condaErr
	}
	venvErr := installWithPip(ctx, d, dir, wanted)
	if venvErr == nil || ctx.Err() != nil {
		return venvErr
	}
	return fmt.Errorf("cannot install JupyterLab.\nFrom conda-forge: %w\nWith Python: %w\n"+
		"Install JupyterLab, micromamba or Python with venv, check the network, and run this again", condaErr, venvErr)
}

func installWithPip(ctx context.Context, d depot.Depot, dir, wanted string) error {
	python, err := exec.LookPath("python3")
	if err != nil {
		return errors.New("python3 is not on PATH")
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	d.Sayf("Fetching JupyterLab with pip (%s) into %s", wanted, dir)
	if err := d.Run(ctx, "Making a Python environment", depot.Command(ctx, python, "-m", "venv", dir)); err != nil {
		return err
	}
	pip := depot.Command(ctx, filepath.Join(dir, "bin", "python"), "-m", "pip", "install", "--no-input", wanted)
	return d.Run(ctx, "Installing JupyterLab", pip)
}
