package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

func requireHiGHS(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("highs"); err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("CI needs HiGHS: %v", err)
	} else if err != nil {
		t.Skip("highs is not on PATH")
	}
}

func TestEnginesAgree(t *testing.T) {
	requireHiGHS(t)
	ours, theirs := answerTo(t, hall, "solve", "-"), answerTo(t, hall, "solve", "-", "--engine", "highs", "--threads", "2")
	if theirs.Status != "optimal" || theirs.Length != ours.Length || theirs.Bound != ours.Length || len(theirs.Route) != ours.Length+1 {
		t.Errorf("HiGHS says %+v, and the search %+v", theirs, ours)
	}
	if a := answerTo(t, hall, "solve", "-", "--engine", "highs", "--time", "1ns"); a.Status != "feasible" || a.Stopped != "time limit" {
		t.Errorf("with no time: %+v", a)
	}
}

func TestModelWritesFiles(t *testing.T) {
	lp, mps := filepath.Join(t.TempDir(), "a b.lp"), filepath.Join(t.TempDir(), "a,b.MPS")
	if _, stderr, code := labyrinth(t, hall, "model", "-", "--out", lp, "--out", mps); code != exitAnswer {
		t.Fatal(stderr)
	}
	printed, _, _ := labyrinth(t, hall, "model", "-")
	if text, _ := os.ReadFile(lp); string(text) != printed || !strings.Contains(printed, "<= 2\n") {
		t.Errorf("the LP file is\n%s\nand standard output\n%s", text, printed)
	}
	if text, _ := os.ReadFile(mps); !strings.HasSuffix(string(text), "ENDATA\n") {
		t.Errorf("the MPS file is\n%s", text)
	}
}

func TestRelaxationBoundsTheOptimum(t *testing.T) {
	requireHiGHS(t)
	stdout, stderr, _ := labyrinth(t, hall, "model", "-", "--relaxation", "--json")
	var report struct{ Relaxation float64 }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || report.Relaxation < float64(answerTo(t, hall, "solve", "-").Length) {
		t.Errorf("%s%s (%v)", stdout, stderr, err)
	}
}

func TestBenchmarkOfAFolder(t *testing.T) {
	requireHiGHS(t)
	dir := t.TempDir()
	for name, text := range map[string]string{"hall-b2.txt": strings.TrimPrefix(hall, "budget: 2\n"), "notes.md": "no maze"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	stdout, stderr, _ := labyrinth(t, "", "benchmark", dir, "--json", "--chart", filepath.Join(dir, "times.svg"))
	var report struct {
		Races    milp.Races
		Finished milp.Lead
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || len(report.Races) != 1 || report.Races[0].HiGHS.Length != 8 || report.Finished.Races != 1 {
		t.Errorf("%s%s (%v)", stdout, stderr, err)
	}
	if svg, err := os.ReadFile(filepath.Join(dir, "times.svg")); !strings.Contains(string(svg), "hall-b2, 2 walls") {
		t.Errorf("the chart does not name the maze (%v)", err)
	}
}

func TestModelAndHiGHSRefuse(t *testing.T) {
	for _, name := range []string{"PATH", "LABYRINTH_HOME", "MAMBA_EXE", "CONDA_EXE"} {
		t.Setenv(name, t.TempDir())
	}
	const twins = "budget: 1\nS1.1T\n"
	for _, c := range []struct {
		stdin, args, want string
		code              int
	}{
		{hall, "solve - --engine highs", "HiGHS is missing: put highs on PATH", exitBadInput},
		{hall, "solve - --engine highs --work 5", "--work needs --engine search", exitBadUsage},
		{twins, "solve - --engine highs", "checkpoint 1 has several tiles", exitBadInput},
		{twins, "model -", "checkpoint 1 has several tiles", exitBadInput},
		{twins, "benchmark -", "checkpoint 1 has several tiles", exitBadInput},
		{hall, "model - --out a.txt", ".lp or .mps", exitBadUsage},
		{"S.T", "model -", "names no budget", exitBadUsage},
	} {
		if _, stderr, code := labyrinth(t, c.stdin, strings.Fields(c.args)...); code != c.code || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: exit %d, %s", c.args, code, stderr)
		}
	}
}
