package show

import (
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

func TestModelsAndTreesHaveViews(t *testing.T) {
	m := maze.MustParse("S..T\n....").WithName("<b>yard</b>")
	model, _ := milp.Maze(m, 1)
	prices, _ := milp.Price(m)
	trace, _ := interdict.MazeTrace(m, 1)
	for want, v := range map[string]any{
		"Σ wall(v) ≤ b":    model,
		"gap 3":            prices,
		"Branch and bound": trace,
		"close_a":          milp.Solution{Values: map[string]float64{"close_a": 1}},
		"HiGHS: CPU ms":    milp.Race{Name: m.Name()},
	} {
		shown, err := viewOf(v)
		if err != nil || !strings.Contains(shown.text, want) || strings.Contains(string(shown.markup()), "<b>yard") {
			t.Errorf("a %T shows as %q (%v)", v, shown.markup(), err)
		}
	}
	for _, empty := range []any{milp.Prices{}, interdict.Trace{}} {
		if _, err := viewOf(empty); err == nil {
			t.Errorf("an empty %T was shown", empty)
		}
	}
}
