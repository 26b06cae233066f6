package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

// Notebook writes a notebook of these cells into a new folder and returns its
// path. A cell that starts with "# " is Markdown, and any other is Go.
func Notebook(t testing.TB, cells ...string) string {
	t.Helper()
	var list []map[string]any
	for i, text := range cells {
		cell := map[string]any{"id": fmt.Sprint("cell-", i), "cell_type": "markdown", "metadata": struct{}{}, "source": text}
		if !strings.HasPrefix(text, "# ") {
			cell["cell_type"], cell["outputs"], cell["execution_count"] = "code", []any{}, nil
		}
		list = append(list, cell)
	}
	data, err := json.Marshal(map[string]any{
		"nbformat": 4, "nbformat_minor": 5, "cells": list,
		"metadata": json.RawMessage(`{"kernelspec": {"name": "labyrinth", "display_name": "Go (Labyrinth)", "language": "go"}}`),
	})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "test.ipynb")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// Execute runs a notebook through the real kernel, and returns it with its outputs.
func Execute(t testing.TB, notebook string) []byte {
	t.Helper()
	j, k := Kernel(t)
	executed, err := lab.Execute(t.Context(), j, k, notebook, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	return executed
}

// Serve starts JupyterLab on a notebook, with none of the user's Jupyter
// settings, so the notebook is untrusted. It stops with the test.
func Serve(t testing.TB, notebook string) *lab.Server {
	t.Helper()
	j, k := Kernel(t)
	t.Setenv("JUPYTER_CONFIG_DIR", t.TempDir())
	t.Setenv("JUPYTER_DATA_DIR", t.TempDir())
	if _, set := os.LookupEnv("LABYRINTH_COMPLETION"); !set {
		t.Setenv("LABYRINTH_COMPLETION", "off")
	}
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	server, err := lab.Serve(ctx, j, k, lab.ServeOptions{Dir: filepath.Dir(notebook), Open: filepath.Base(notebook)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		if err := server.Wait(); err != nil {
			t.Error(err)
		}
	})
	return server
}

// OpenInLab shows a notebook in the real JupyterLab. Lab saves as it goes, so
// give it a copy.
func OpenInLab(t testing.TB, notebook string) *Page {
	t.Helper()
	findChromium(t)
	server := Serve(t, notebook)
	p := Start(t)
	p.OpenNotebook(server.URL)
	return p
}

// OpenNotebook loads a notebook's address in JupyterLab and waits for its kernel.
func (p *Page) OpenNotebook(address string) {
	p.t.Helper()
	p.Open(address)
	p.WaitFor(".jp-Notebook .jp-Cell")
	// Lab calls a connected GoNB "Unknown" until a cell has run.
	p.Wait(`/Labyrinth\) \| (Unknown|Idle)/.test(document.querySelector("#jp-main-statusbar")?.textContent)`)
	p.Wait(`!document.querySelector("#jupyterlab-splash")`)
}

// Cell returns the selector of a notebook's cell, counting all cells from 0.
func Cell(index int) string {
	return fmt.Sprintf(`.jp-Notebook .jp-Cell[data-windowed-list-index="%d"]`, index)
}

// StartCell runs a cell as a reader would, without waiting for it to end.
func (p *Page) StartCell(index int) {
	p.t.Helper()
	p.Click(Cell(index) + " .cm-content")
	p.Press(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift))
}

// RunCell runs a cell, waits for it to end and returns the selector of its outputs.
func (p *Page) RunCell(index int) string {
	p.t.Helper()
	prompt := Cell(index) + " .jp-InputPrompt"
	before := p.Text(prompt)
	p.StartCell(index)
	// A saved count can come again, so look for the busy mark as well.
	p.Wait(fmt.Sprintf(`document.querySelector(%q).textContent !== %q`, prompt, before))
	p.Wait(fmt.Sprintf(`/\d/.test(document.querySelector(%q).textContent)`, prompt))
	return Cell(index) + " .jp-OutputArea"
}
