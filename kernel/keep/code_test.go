package keep

import (
	"regexp"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/browser"
)

const notebook = `package main

import (
	"context"
	"math/rand/v2"
	"example.com/keep"
	"example.com/show"
)

const (
	low = iota
	high
)

var table = []int{1}
var unrelated = 5

type rule struct{ step int }
type passed struct{}

func (r rule) apply(n int) int { return n + r.step }
func (passed) String() string  { return "passed" }
func helper(n int) int         { return rule{step: high}.apply(n) * table[0] }
func unused() int              { return unrelated }

func main() {
	const offset = 7
	budget, spare := 3, 4
	show.It(spare)
	show.It(keep.Value(show.Context(), func(ctx context.Context) (int, error) { // the call
		local := show.Thing{Field: budget}
		return helper(rand.IntN(local.Field)) + offset, nil
	}, budget, table))
}
`

func describe(text string) (string, error) {
	before, _, _ := strings.Cut(text, "// the call")
	return describeCall(text, 1+strings.Count(before, "\n"), []string{"passed"})
}

func TestKeyFollowsTheCodeThatIsUsed(t *testing.T) {
	original, err := describe(notebook)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, edited, want string }{
		{"+ offset", "- offset", "changes"},
		{"offset = 7", "offset = 8", "changes"},
		{"* table[0]", "/ table[0]", "changes"},
		{"n + r.step", "n - r.step", "changes"},
		{"\tlow = iota", "\tlowest = iota\n\tlow", "changes"},
		{`return "passed"`, `return "other"`, "changes"},
		{"math/rand/v2", "example.com/rand", "changes"},
		{"budget, table))", "table, budget))", "changes"},
		{"return unrelated", "return 0", "stays"},
		{"show.It(spare)", "show.It(spare)\n\n\tshow.It(1)", "stays"},
		{"budget, table))", "table))", "the function uses budget;"},
		{"budget, table))", "budget))", "the function uses table;"},
		{"Field: budget", "Field: budget + spare + unused()", "the function uses spare, unrelated;"},
		{"show.It(keep.Value(", "show.It(keep.Value(nil, nil), keep.Value(", "only once on a line"},
	} {
		text, err := describe(strings.Replace(notebook, c.old, c.edited, 1))
		got := "changes"
		if err != nil {
			got = err.Error()
		} else if text == original {
			got = "stays"
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q to %q: %s; want %s", c.old, c.edited, got, c.want)
		}
	}
}

func TestValuesLastInARealNotebook(t *testing.T) {
	kept := t.TempDir()
	t.Setenv("LABYRINTH_HOME", usersHome)
	ownFolder := "%env LABYRINTH_HOME " + kept
	const declare = "var m = maze.MustParse(\"S....\\n.#...\\n....T\")\n" +
		"func budget() int { return 2 }\n" +
		"var best = show.Must(keep.Value(show.Context(), func(ctx context.Context) (interdict.Result, error) {\n" +
		"\tfmt.Println(\"said: solving\")\n\treturn interdict.Maze(ctx, m, budget())\n}, m))"
	const use = "%%\nfmt.Printf(\"said: %d on %d rows\\n\", best.Length, best.Maze.Rows())"
	said := func(cells ...string) string {
		outputs := regexp.MustCompile(`"said: ([\w ]+)\\n"[,\n]`).FindAllSubmatch(browser.Execute(t, browser.Notebook(t, cells...)), -1)
		var lines []string
		for _, match := range outputs {
			lines = append(lines, string(match[1]))
		}
		return strings.Join(lines, "; ")
	}
	if got, want := said(ownFolder, declare, use, "func budget() int { return 0 }\n"+use), "solving; 8 on 3 rows; solving; 6 on 3 rows"; got != want {
		t.Errorf("first session: %s; want %s", got, want)
	}
	if got, want := said(ownFolder, "func other() {}", declare, use), "8 on 3 rows"; got != want {
		t.Errorf("after a restart: %s; want %s", got, want)
	}
}
