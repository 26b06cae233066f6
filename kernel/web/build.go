package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/source"
)

const (
	enginePackage = "kernel/web/engine"
	wasmFile      = "engine.wasm.gz"
	glueFile      = "wasm_exec.js"
	keptBuilds    = 4 // several releases or checkouts may share a depot
)

// engine returns the gzipped WebAssembly, and the script of the same Go
// release that starts it. It compiles them only if the sources have changed.
func engine(ctx context.Context, progress io.Writer) (wasm, glue []byte, err error) {
	d, err := depot.Open(progress)
	if err != nil {
		return nil, nil, err
	}
	module, err := source.Dir(ctx, d)
	if err != nil {
		return nil, nil, err
	}
	key, err := fingerprint(os.DirFS(module))
	if err != nil {
		return nil, nil, fmt.Errorf("reading the game's sources in %s: %w", module, err)
	}
	dir, err := d.Make(ctx, "game/"+key, func(dir string) error { return compile(ctx, d, module, dir) })
	if err != nil {
		return nil, nil, err
	}
	prune(dir)
	wasm, err = os.ReadFile(filepath.Join(dir, wasmFile))
	if err == nil {
		glue, err = os.ReadFile(filepath.Join(dir, glueFile))
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w: delete %s to have the game built again", err, dir)
	}
	return wasm, glue, nil
}

// prune marks a build as used, and deletes those beside it that have lain
// unused the longest. It ignores errors, since the depot may be read-only.
func prune(build string) {
	if os.Chtimes(build, time.Time{}, time.Now()) != nil {
		return
	}
	entries, _ := os.ReadDir(filepath.Dir(build))
	var others []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && info.Name() != filepath.Base(build) {
			others = append(others, info)
		}
	}
	slices.SortFunc(others, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range others[min(keptBuilds-1, len(others)):] {
		// Renaming comes first, so that a half-deleted build never passes for whole.
		dir := filepath.Join(filepath.Dir(build), old.Name())
		if os.Rename(dir, dir+".old") == nil {
			_ = os.RemoveAll(dir + ".old")
			_ = os.Remove(dir + ".lock")
		}
	}
}

// fingerprint changes whenever the engine might.
func fingerprint(module fs.FS) (string, error) {
	h := sha256.New()
	fmt.Fprintln(h, runtime.Version())
	for _, root := range []string{"go.mod", "puzzles", enginePackage} {
		err := fs.WalkDir(module, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || name != "go.mod" && (!strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go")) {
				return err
			}
			data, err := fs.ReadFile(module, name)
			fmt.Fprintf(h, "%s %x\n", name, sha256.Sum256(data))
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8]), nil
}

func compile(ctx context.Context, d depot.Depot, module, dir string) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("the game is compiled on first use, which needs the go command on PATH")
	}
	goCommand := func(args ...string) *exec.Cmd {
		cmd := depot.Command(ctx, "go", args...)
		cmd.Dir = module
		cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GO111MODULE=on", "GOFLAGS=-buildvcs=false")
		return cmd
	}
	raw := filepath.Join(dir, "engine.wasm")
	defer os.Remove(raw)
	build := goCommand("build", "-trimpath", "-ldflags=-s -w", "-o", raw, "./"+enginePackage)
	if err := d.Run(ctx, "Compiling the game to WebAssembly", build); err != nil {
		return err
	}
	wasm, err := os.ReadFile(raw)
	if err != nil {
		return err
	}
	root, err := goCommand("env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", glueFile))
	if err != nil {
		return fmt.Errorf("this Go lacks its WebAssembly support files: %w", err)
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err = zip.Write(wasm)
	return errors.Join(err, zip.Close(),
		depot.WriteFile(filepath.Join(dir, wasmFile), packed.Bytes(), 0o644),
		depot.WriteFile(filepath.Join(dir, glueFile), glue, 0o644))
}
