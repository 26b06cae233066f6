package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Budget charts the hero's route against the number of walls: the best plans
// and, unless it is empty, the greedy ones. It says "optimal" only if every
// best plan is proven, and otherwise adds their upper bounds.
func Budget(best, greedy interdict.Curve) *plot.Plot {
	p := New("What each wall buys", "walls", "steps to the treasure")
	p.X.Tick.Marker, p.Y.Tick.Marker = Ticks{Whole: true}, Ticks{Whole: true}
	name := "optimal"
	for _, r := range best {
		if r.Status != interdict.Optimal {
			name = "best found"
		}
	}
	length := func(r interdict.Result) float64 { return float64(r.Length) }
	Line(p, 0, name, byBudget(best, length))
	if len(greedy) > 0 {
		Line(p, 1, "greedy", byBudget(greedy, length))
	}
	if name != "optimal" {
		Line(p, 2, "upper bound", byBudget(best, func(r interdict.Result) float64 { return float64(r.Bound) }))
	}
	return p
}

// Effort charts, for each budget b of a curve, the m-choose-b ways to put b
// walls on the maze's m floor tiles beside the nodes that the search visited.
func Effort(c interdict.Curve) *plot.Plot {
	p := New("Plans that exist, and nodes visited", "walls (b)", "count (log scale)")
	p.X.Tick.Marker, p.Y.Tick.Marker = Ticks{Whole: true}, powerTicks{}
	if len(c) == 0 || c[0].Maze == nil {
		return p
	}
	floor := len(c[0].Maze.Find(maze.Tile{Kind: maze.Floor}))
	Line(p, 1, "ways to place b walls: m choose b", byBudget(c, func(r interdict.Result) float64 { return log10Choose(floor, r.Budget) }))
	Line(p, 0, "nodes that the search visits", byBudget(c, func(r interdict.Result) float64 { return math.Log10(float64(max(r.Nodes, 1))) }))
	p.Y.Max = math.Ceil(p.Y.Max)
	return p
}

// log10Choose returns NaN, which Line leaves out, if b exceeds m.
func log10Choose(m, b int) float64 {
	if b > m {
		return math.NaN()
	}
	logFactorial := func(n int) float64 {
		v, _ := math.Lgamma(float64(n + 1))
		return v
	}
	return (logFactorial(m) - logFactorial(b) - logFactorial(m-b)) / math.Ln10
}

func byBudget(c interdict.Curve, value func(interdict.Result) float64) plotter.XYs {
	points := make(plotter.XYs, len(c))
	for i, r := range c {
		points[i] = plotter.XY{X: float64(r.Budget), Y: value(r)}
	}
	return points
}

// History charts a search's best plan and upper bound over time. Where they
// meet, the plan is proven. A bound that stays far above is named in the title
// and not drawn. Over a long search, time runs on a logarithmic axis.
func History(history []interdict.Progress) *plot.Plot {
	var last interdict.Progress
	if len(history) > 0 {
		last = history[len(history)-1]
	}
	const earliest = 0.001 // seconds, on the logarithmic axis
	long := last.Seconds >= 1
	p := New("The best plan and the bound", "milliseconds", "length of the route")
	var lengths, bounds plotter.XYs
	for _, moment := range history {
		x := moment.Seconds * 1000
		if long {
			x = math.Log10(max(moment.Seconds, earliest))
		}
		lengths, bounds = append(lengths, plotter.XY{X: x, Y: moment.Length}), append(bounds, plotter.XY{X: x, Y: moment.Bound})
	}
	if last.Bound > 2*last.Length {
		p.Title.Text = "The best plan (none exceeds " + figure.Number(last.Bound) + ")"
	} else {
		Steps(p, 1, "upper bound", bounds)
	}
	Steps(p, 0, "best plan so far", lengths)
	if len(history) > 0 {
		p.Y.Max += (p.Y.Max - p.Y.Min) / 4 // room for the legend
		p.X.Min = 0
	}
	if long {
		p.X.Label.Text, p.X.Min, p.X.Tick.Marker = "seconds", math.Log10(earliest), powerTicks{}
	}
	return p
}
