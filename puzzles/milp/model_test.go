package milp

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// need returns the path of a real solver. CI must have it.
func need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("CI needs %s: %v", program, err)
	}
	if err != nil {
		t.Skipf("%s is not on PATH", program)
	}
	return path
}

// checkFiles has both solvers solve both formats of a model.
func checkFiles(t *testing.T, m *Model, want float64) {
	t.Helper()
	for _, program := range []string{"highs", "cbc"} {
		for name, sign := range map[string]float64{"model.lp": 1, "model.mps": -1} {
			t.Run(program+" "+name, func(t *testing.T) {
				cmd, pattern := exec.Command(need(t, program), name, "--solution_file", "out"), `(?s)Optimal\n.*?Objective (\S+)`
				if program == "cbc" {
					cmd.Args, pattern = []string{program, name, "solve", "solution", "out"}, `Optimal - objective value (\S+)`
				}
				cmd.Dir = t.TempDir()
				if err := m.Save(filepath.Join(cmd.Dir, name)); err != nil {
					t.Fatal(err)
				}
				log, err := cmd.CombinedOutput()
				out, _ := os.ReadFile(filepath.Join(cmd.Dir, "out"))
				found := regexp.MustCompile(pattern).FindSubmatch(out)
				if err != nil || found == nil || regexp.MustCompile(`###|WARNING|ERROR|[1-9] errors`).Match(log) {
					t.Fatalf("%v\n%s\n%s", err, log, out)
				}
				if got, _ := strconv.ParseFloat(string(found[1]), 64); math.Abs(sign*got-want) > 1e-5 {
					t.Errorf("the optimum is %v, want %v", got, sign*want)
				}
			})
		}
	}
}

// awkward has every kind of bound and row, and names that are not fit for a file.
func awkward() (m *Model, optimum float64) {
	m = &Model{notes: []string{"a title\nEnd\r\nENDATA", strings.Repeat("é", 5000)}}
	inf := math.Inf(1)
	var all []term
	for _, name := range []string{"King's Cross", "King s Cross", "King_s_Cross", "a\nEnd", `\ * <= 3: e+5`, "東京", "大阪", "", "\xff\x00", strings.Repeat("x", 2000), strings.Repeat("x", 2001)} {
		all = append(all, term{1, m.integer(m.label("pick", name), 0, 1)})
	}
	free, below := m.continuous(m.label("loose"), -inf, inf), m.continuous(m.label("below"), -inf, -2)
	above, fixed := m.integer(m.label("above"), 0, inf), m.continuous(m.label("fixed"), 1e-3, 1e-3)
	m.continuous(m.label("unused"), -3, 4)
	m.require(m.label("budget"), atMost, 7.5, all...)
	m.require(m.label("length"), exactly, -1.25, term{0.5, free}, term{0.5, free}, term{0, above})
	m.require(m.label("cap", "a\nb"), atLeast, -11, term{-2, above})
	m.require(m.label("nothing"), atMost, 0)
	m.maximise(append(all, term{1, free}, term{1, below}, term{1, above}, term{1000, fixed})...)
	return m, 7 - 1.25 - 2 + 5 + 1
}

func TestSolversReadAwkwardFiles(t *testing.T) {
	m, optimum := awkward()
	checkFiles(t, m, optimum)
}

func TestNamesStayText(t *testing.T) {
	m, _ := awkward()
	var text strings.Builder
	if err := m.WriteLP(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\\ pick_King_s_Cross is pick King's Cross\n", "\\ pick___.2 is pick 大阪\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no line %q in\n%s", want, &text)
		}
	}
	for line := range strings.Lines(text.String()) {
		if len(line) > 255 {
			t.Errorf("a line has %d bytes", len(line))
		}
	}
	if got := strings.Count(text.String(), "\nEnd"); got != 1 {
		t.Errorf("the file ends %d times", got)
	}
}

func TestHiGHSGivesValuesByColumn(t *testing.T) {
	h := HiGHS{Path: need(t, "highs"), Threads: 2, Seed: math.MaxUint64}
	m, optimum := awkward()
	s, err := h.solve(t.Context(), m)
	if err != nil || s.stopped != "" || s.objective != optimum || s.bound != optimum {
		t.Fatalf("got %+v (%v), want %v", s, err, optimum)
	}
	if got := fmt.Sprint(s.values[11:15]); got != "[-1.25 -2 5 0.001]" {
		t.Errorf("the values are %s", got)
	}
	if got, err := h.Relaxation(t.Context(), m); err != nil || got.Objective != optimum+1 {
		t.Errorf("the relaxation is %v (%v), want %v", got, err, optimum+1)
	}
	m.require(m.label("impossible"), atLeast, 2, term{1, 0})
	if _, err := h.solve(t.Context(), m); err == nil || !strings.Contains(err.Error(), "Infeasible") {
		t.Errorf("an infeasible model gave %v", err)
	}
}
