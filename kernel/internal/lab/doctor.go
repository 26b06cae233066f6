package lab

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
)

// Finding is the state of one part of the set-up.
type Finding struct {
	Part     string
	Present  bool
	Optional bool   // notebooks run without it
	Detail   string // where it is, or else how to get it
}

// Examine looks at the user's set-up, or the one under a prefix, and changes nothing.
func Examine(ctx context.Context, prefix string) ([]Finding, error) {
	own, err := depot.Open(io.Discard)
	if err != nil {
		return nil, err
	}
	d, install := own, "run 'labyrinth install'"
	dataDir, err := userDataDir()
	if prefix != "" {
		install = "run 'labyrinth install --prefix " + prefix + "'"
		d, dataDir, err = sharedDirs(prefix, io.Discard)
	}
	if err != nil {
		return nil, err
	}

	var findings []Finding
	k, err := planKernel(ctx, d, prefix != "")
	if err != nil {
		findings = append(findings, Finding{Part: "Go", Detail: err.Error()})
	} else {
		findings = append(findings,
			Finding{Part: "Go", Present: true, Detail: k.toolchain.Version + " in " + k.toolchain.Root},
			k.examineTool(gonb(), install), k.examineTool(goimports(), install), k.examineGopls(install),
			k.examineSpec(dataDir, install))
	}
	jupyter := examineJupyter(ctx, own)
	jupyter.Optional = prefix != "" // a hub's Jupyter need not be on the administrator's PATH
	return append(findings, jupyter,
		examineProgram(d, depot.HiGHS, "for the integer model"),
		examineProgram(own, depot.Npm, "to fetch what rendered pages carry")), nil
}

func (k *Kernel) examineTool(t tool, install string) Finding {
	if k.depot.Has(k.toolItem(t)) {
		return Finding{Part: t.title, Present: true, Detail: k.toolPath(t)}
	}
	return Finding{Part: t.title, Detail: install + " to build " + t.version}
}

func (k *Kernel) examineGopls(install string) Finding {
	f := k.examineTool(gopls(), "for completion and hover; "+install)
	if other := k.otherGopls(); !f.Present && other != "" {
		f.Present, f.Detail = true, other
	}
	f.Optional = true
	return f
}

func (k *Kernel) examineSpec(dataDir, install string) Finding {
	f := Finding{Part: "kernel"}
	s, err := readSpec(dataDir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.Detail = install + " to write " + specPath(dataDir)
	case err != nil:
		f.Detail = err.Error() + "; move it away and " + install
	case !exists(s.Argv[0]) || !exists(s.Argv[1]) || !exists(k.source):
		f.Detail = "its files are gone or out of date; " + install
	case !slices.Contains(s.Argv, "-go_work="+k.source):
		f.Detail = "it runs another copy or version of Labyrinth; " + install
	default:
		f.Present, f.Detail = true, filepath.Dir(specPath(dataDir))
	}
	return f
}

func examineJupyter(ctx context.Context, d depot.Depot) Finding {
	j, err := FindJupyter(ctx, d)
	if err == nil {
		return Finding{Part: "JupyterLab", Present: true, Detail: j.bin}
	}
	how := "install it, or micromamba or Python 3 so that 'labyrinth install' can"
	if conda, err := depot.FindConda(); err == nil {
		how = "'labyrinth install' fetches it with " + filepath.Base(conda)
	} else if _, err := exec.LookPath("python3"); err == nil {
		how = "'labyrinth install' fetches it with pip"
	}
	return Finding{Part: "JupyterLab", Detail: err.Error() + "; " + how}
}

func examineProgram(d depot.Depot, p depot.Program, purpose string) Finding {
	path, found := d.Find(p)
	f := Finding{Part: p.Title, Present: found, Optional: true, Detail: path}
	if found {
		return f
	}
	f.Detail = purpose + "; fetched from conda-forge on first use"
	if _, err := depot.FindConda(); err != nil {
		f.Detail = purpose + "; put " + p.Name + " on PATH, or install micromamba so that it can be fetched"
	}
	return f
}
