//go:build unix

package milp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// script stands in for HiGHS.
func script(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "highs")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func hardMaze() *maze.Maze {
	m, _ := maze.Generate(maze.Recipe{Rows: 13, Cols: 13, Rocks: 0.1, Seed: 1})
	return m
}

func TestTimeLimitIsNeverOptimal(t *testing.T) {
	for _, limit := range []time.Duration{1, 500 * time.Millisecond} {
		r, err := HiGHS{Path: need(t, "highs"), TimeLimit: limit}.Maze(t.Context(), hardMaze(), 12)
		if err != nil || r.Status != interdict.Feasible || r.Stopped != interdict.OutOfTime || r.Bound <= r.Length {
			t.Fatalf("within %v: %v (%v)", limit, r, err)
		}
		if _, err := json.Marshal(r); err != nil {
			t.Error(err)
		}
	}
}

func TestCancellingKeepsTheBestAndLeavesNothing(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	h := HiGHS{Path: script(t, fmt.Sprintf("echo $$ > '%s'; exec '%s' \"$@\"", pidFile, need(t, "highs")))}
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	lines := 0
	h.Progress = func(p interdict.Progress) { // the line after a first solution comes after its saving
		if p.Length > 0 {
			if lines++; lines == 2 {
				cancel()
			}
		}
	}
	model, _ := Maze(hardMaze(), 12)
	s, err := h.Solve(ctx, model)
	if err != nil || s.Status != interdict.Feasible || s.Stopped != interdict.Interrupted || s.Objective < 12 {
		t.Errorf("got %v (%v)", s, err)
	}
	text, _ := os.ReadFile(pidFile)
	if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil || syscall.Kill(pid, 0) == nil {
		t.Errorf("process %d is still there (%v)", pid, err)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	if r, err := h.Maze(ctx, yard, 2); err != nil || r.Stopped != interdict.Interrupted || r.Length != 6 {
		t.Errorf("cancelled from the start: %v (%v)", r, err)
	}
}

func TestSettingsArePassedOn(t *testing.T) {
	kept := filepath.Join(t.TempDir(), "options")
	h := HiGHS{Path: script(t, "cp options '"+kept+"'"), TimeLimit: 1500 * time.Millisecond, Threads: 3, Seed: 7}
	model, _ := Maze(yard, 1)
	_, _ = h.Solve(t.Context(), model)
	text, _ := os.ReadFile(kept)
	for _, want := range []string{"time_limit = 1.5", "threads = 3\n", "random_seed = 7\n", "mip_rel_gap = 0\n"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestWrongAnswersAreCaught(t *testing.T) {
	p, _ := newProblem(yard, 2)
	model := p.model(p.before + 2)
	answer := func(status string, objective int, walls string) string {
		text := fmt.Sprintf("Model status\n%s\n\n# Primal solution values\nFeasible\nObjective %d\n# Columns %d\n", status, objective, len(model.variables))
		for _, v := range model.variables {
			text += fmt.Sprintln(v.name, strings.Count(walls, v.name))
		}
		return "cat > solution <<END\n" + text + "END"
	}
	for want, body := range map[string]string{
		"sealed":                 answer("Optimal", 8, "wall_0_1 wall_1_0"),
		"it has 3 walls":         answer("Optimal", 6, "wall_0_2 wall_0_3 wall_0_4"),
		"claims an optimum of 8": answer("Optimal", 8, ""),
		"claims an optimum of 4": answer("Optimal", 4, ""),
		`status "Unknown"`:       answer("Unknown", 6, ""),
		"unexpected line":        strings.Replace(answer("Optimal", 6, ""), "gain 0", "gain nan", 1),
		"cut short":              strings.Replace(answer("Optimal", 6, ""), "gain 0\n", "", 1),
		"said: ERROR: no memory": "echo 'ERROR: no memory'; exit 3",
	} {
		if r, err := (HiGHS{Path: script(t, body)}).Maze(t.Context(), yard, 2); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v (%v), want %q", r, err, want)
		}
	}
}

func TestMissingHiGHSSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := (HiGHS{}).Maze(t.Context(), yard, 1); !errors.Is(err, ErrNoHiGHS) || !strings.Contains(err.Error(), "conda-forge") {
		t.Errorf("got %v", err)
	}
}

func TestLogGivesBoundAndNodes(t *testing.T) {
	log := newLog(nil)
	fmt.Fprint(log, " J       0       0         0   0.00%   inf             6                  Large        0      0      0         0     0.0s\n",
		"      1234k     17         9  12.50%   21.5 ")
	fmt.Fprint(log, "           8                 15.62%        0      0      0         2     3.1s\r\n")
	if s := log.state; s.Length != 8 || s.Bound != 21.5 || s.Nodes != 1234000 || len(log.history) != 2 {
		t.Errorf("got %+v after %+v", s, log.history)
	}
}

func FuzzReadingHiGHS(f *testing.F) {
	m := &Model{}
	m.integer(m.label("x"), 0, 1)
	f.Add("Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 1\n# Columns 1\nx 1\n")
	f.Add("Objective 0\n# Columns 1\nx 0\nObjective 1\n# Col")
	f.Add(" R 0 0 0 100.00% 9.25 8 15.62% 0 0 0 2 0.0s\n  Dual bound 8\n  Nodes 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		var out outcome
		if err := out.read(m, text); err == nil && out.stopped == "" && len(out.values) != 1 {
			t.Errorf("an optimum with the values %v", out.values)
		}
		if values, _ := lastPoint(m, text); len(values) > 1 {
			t.Errorf("the values %v", values)
		}
		fmt.Fprint(newLog(nil), text)
	})
}
