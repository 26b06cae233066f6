package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

// Damage charts the trips' length against the budget for failures. Where the
// curve is not proven it adds the upper bounds, and where failures cut a trip
// off it ends, with an upright line.
func Damage(c interdict.DamageCurve) *plot.Plot {
	if len(c) == 0 || c[0].Problem.Network == nil {
		return New("The damage curve", "budget", "length")
	}
	problem := c[0].Problem
	length := "length of the trip"
	if len(problem.Trips) > 1 {
		length = "weighted length of the trips"
	}
	p := New("The damage curve", "budget for failures", length+" ("+network.Printable(problem.Network.Weight)+")")
	name, whole := "worst case, proven", true
	var lengths, bounds plotter.XYs
	for _, d := range c {
		if d.Status != interdict.Optimal {
			name = "worst found"
		}
		whole = whole && d.Budget == float64(int(d.Budget))
		lengths, bounds = append(lengths, plotter.XY{X: d.Budget, Y: float64(d.Length)}), append(bounds, plotter.XY{X: d.Budget, Y: float64(d.Bound)})
	}
	p.X.Tick.Marker = Ticks{Whole: whole}
	Line(p, 0, name, lengths)
	if name == "worst found" {
		Line(p, 2, "upper bound", bounds)
	}
	for i, d := range c {
		if !d.Length.Finite() && i > 0 {
			Line(p, 1, "a trip is cut off", plotter.XYs{{X: d.Budget, Y: float64(d.Before)}, {X: d.Budget, Y: 1.1 * float64(c[i-1].Length)}})
			break
		}
	}
	return p
}
