package chart_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/labyrinth-keeper/labyrinth/kernel/chart"
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func Example() {
	p := chart.New("Squares", "side", "area")
	chart.Line(p, 0, "", plotter.XYs{{X: 1, Y: 1}, {X: 2, Y: 4}, {X: 3, Y: 9}})
	fmt.Println(figure.Plot(p).Alt())
	// Output: Chart: Squares (area against side).
}

func svg(p *plot.Plot) string { return string(figure.SVG(figure.Plot(p))) }

func curve(t *testing.T) interdict.Curve {
	t.Helper()
	c, err := interdict.MazeCurve(context.Background(), maze.MustParse("S....\n.#...\n....T"), 3)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestBudgetSaysOptimalOnlyIfProven(t *testing.T) {
	c := curve(t)
	if got := svg(chart.Budget(c, c)); !strings.Contains(got, "optimal") || !strings.Contains(got, "greedy") || strings.Contains(got, "bound") {
		t.Error("a proven curve's legend should be: optimal, greedy")
	}
	c[3].Status, c[3].Bound = interdict.Feasible, 99
	p := chart.Budget(c, nil)
	if got := svg(p); strings.Contains(got, "optimal") || !strings.Contains(got, "upper bound") || p.Y.Max != 99 {
		t.Errorf("an unproven curve should show its bound of 99; the axis ends at %g", p.Y.Max)
	}
}

func TestEffortCountsPlans(t *testing.T) {
	// Twelve floor tiles take two walls in 66 ways, and three in 220.
	if p := chart.Effort(curve(t)[:3]); p.Y.Max != 2 {
		t.Errorf("for two walls the axis ends at 10^%g", p.Y.Max)
	}
	if p := chart.Effort(curve(t)); p.Y.Max != 3 {
		t.Errorf("for three walls the axis ends at 10^%g", p.Y.Max)
	}
}

func TestChartsOfLittleData(t *testing.T) {
	gaps := chart.New("", "x", "y")
	chart.Line(gaps, 9, "gaps", plotter.XYs{{X: 0, Y: math.NaN()}, {X: 1, Y: 2}, {X: 2, Y: math.Inf(-1)}})
	one := curve(t)[:1]
	for i, p := range []*plot.Plot{
		gaps, chart.Budget(nil, nil), chart.Budget(one, one), chart.Effort(nil), chart.Effort(one),
		chart.History(nil), chart.History([]interdict.Progress{{Length: 6, Bound: 6}}),
	} {
		if got := svg(p); strings.Contains(got, "NaN") || strings.Contains(got, "Inf") {
			t.Errorf("chart %d has a coordinate that is no number", i)
		}
		for _, format := range []string{"png", "pdf"} {
			if _, err := figure.Encode(figure.Plot(p), format); err != nil {
				t.Errorf("chart %d: %v", i, err)
			}
		}
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		ticker    plot.Ticker
		low, high float64
		want      string
	}{
		{chart.Ticks{}, 0, 0.3, "0 0.05 0.1 0.15 0.2 0.25 0.3"},
		{chart.Ticks{}, -0.5, 2, "-0.5 0 0.5 1 1.5 2"},
		{chart.Ticks{}, -0.1, 2, "0 0.5 1 1.5 2"},
		{chart.Ticks{}, 1000, 1001, "1,000 1,000.2 1,000.4 1,000.6 1,000.8 1,001"},
		{chart.Ticks{Whole: true}, 0, 2, "0 1 2"},
		{chart.Ticks{Whole: true}, 900, 9000, "2,000 4,000 6,000 8,000"},
		{chart.Powers{}, 0, 3, "1 10 100 1,000"},
		{chart.Powers{}, 0, 10, "1 thousand million billion"},
		{chart.Powers{}, 0, 900, "1 10²⁰⁰ 10⁴⁰⁰ 10⁶⁰⁰ 10⁸⁰⁰"},
	} {
		var labels []string
		for _, tick := range c.ticker.Ticks(c.low, c.high) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%T from %g to %g: got %s, want %s", c.ticker, c.low, c.high, got, c.want)
		}
	}
}
