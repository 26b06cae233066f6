package chart

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

// Races charts the CPU time of our search and of HiGHS, maze by maze. A run
// that the time limit cut short is ringed: its true time lies further right.
func Races(races milp.Races) *plot.Plot {
	p := New("Time to prove the optimum, on one thread", "CPU seconds (log scale)", "")
	p.X.Tick.Marker = powerTicks{}
	search := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: figure.Series(0), Radius: 4.5, Shape: draw.CircleGlyph{}}}
	highs := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: figure.Series(1), Radius: 4.5, Shape: draw.BoxGlyph{}}}
	unfinished := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: figure.Ink, Radius: 8, Shape: draw.RingGlyph{}}}
	var names plot.ConstantTicks
	for i, r := range races {
		y := float64(-i)
		names = append(names, plot.Tick{Value: y, Label: fmt.Sprintf("%.24s, %s", r.Name, figure.Count(r.Budget, "wall"))})
		place := func(series *plotter.Scatter, lap milp.Lap) plotter.XY {
			at := plotter.XY{X: math.Log10(max(lap.CPUSeconds, 1e-7)), Y: y}
			if series.XYs = append(series.XYs, at); lap.Status != interdict.Optimal {
				unfinished.XYs = append(unfinished.XYs, at)
			}
			return at
		}
		p.Add(&plotter.Line{XYs: plotter.XYs{place(search, r.Search), place(highs, r.HiGHS)}, LineStyle: draw.LineStyle{Color: figure.Grey, Width: 1.2}})
	}
	p.Y.Tick.Marker = names
	if len(races) == 0 {
		return p
	}
	p.Add(search, highs)
	p.Legend.Add("\u00a0our search", search)
	p.Legend.Add("\u00a0HiGHS", highs)
	if len(unfinished.XYs) > 0 {
		p.Add(unfinished)
		p.Legend.Add("\u00a0stopped unfinished", unfinished)
	}
	p.X.Min, p.X.Max = math.Floor(p.X.Min), math.Ceil(p.X.Max)
	p.Y.Min -= 0.5
	p.Y.Max += 0.5 + 0.3*float64(len(races)) // room for the legend
	return p
}
