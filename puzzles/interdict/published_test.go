package interdict

import (
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/shared"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A known case has an optimum from outside the project.
type known struct {
	name                    string
	m                       *maze.Maze
	budget, before, optimum int
}

func load(tb testing.TB, folder, file string) *maze.Maze {
	tb.Helper()
	m, err := maze.LoadBoard(shared.Path(tb, folder, file))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func patheryFamily(tb testing.TB, family string) (cases []known) {
	for _, row := range shared.Table(tb, "pathery", "records.tsv") {
		if row["name"] == family {
			cases = append(cases, known{row["file"], load(tb, "pathery", row["file"]), row.Int(tb, "walls"), row.Int(tb, "before"), row.Int(tb, "record")})
		}
	}
	return cases
}

func simpleMaps(tb testing.TB) []known { return patheryFamily(tb, "Simple") }

func randomMazes(tb testing.TB) (cases []known) {
	for _, row := range shared.Table(tb, "mazes", "expected.tsv") {
		cases = append(cases, known{row["file"], load(tb, "mazes", row["file"]), row.Int(tb, "budget"), row.Int(tb, "before"), row.Int(tb, "optimum")})
	}
	return cases
}

func movingAIMaps(tb testing.TB) (cases []known) {
	for _, row := range shared.Table(tb, "movingai", "expected.tsv") {
		ends, err := maze.ParseWalls(row["from_row_col"] + " " + row["to_row_col"])
		if err != nil {
			tb.Fatal(err)
		}
		m, err := load(tb, "movingai", row["file"]).WithEnds(ends[0], ends[1])
		if err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, known{row["file"], m, row.Int(tb, "budget"), row.Int(tb, "before"), row.Int(tb, "optimum")})
	}
	return cases
}

func (c known) solve(tb testing.TB, options ...Option) Result {
	tb.Helper()
	r, err := Maze(tb.Context(), c.m, c.budget, options...)
	if err != nil || r.Status != Optimal || r.Before != c.before || r.Length != c.optimum {
		tb.Fatalf("%s: got %v (%v), want %d → %d, proven", c.name, r, err, c.before, c.optimum)
	}
	return r
}

func TestPublishedOptima(t *testing.T) {
	for name, cases := range map[string]func(testing.TB) []known{"Simple": simpleMaps, "mazes": randomMazes, "MovingAI": movingAIMaps} {
		t.Run(name, func(t *testing.T) {
			for _, c := range cases(t) {
				checkResult(t, c.solve(t))
			}
		})
	}
}
