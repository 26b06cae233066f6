// Package chart turns results into gonum plots that share one style: large
// labelled axes, a light grid, and series that differ in dash and marker as
// well as in colour.
//
// Every chart is a plain *plot.Plot, so it can be restyled or added to. Show
// one with show.It, or write it to a file with [Save]. To make your own, start
// with [New] and add series with [Line].
package chart

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
)

// New returns an empty chart in the shared style, with its legend at the top left.
func New(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, xLabel, yLabel
	p.Title.Padding = 12
	restyle(&p.Title.TextStyle, 15, figure.Ink)
	p.Title.TextStyle.Font.Weight = xfont.WeightBold
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		restyle(&axis.Label.TextStyle, 13, figure.Ink)
		restyle(&axis.Tick.Label, 12, figure.Grey)
		axis.Label.Padding = 6
		axis.Color, axis.Tick.Color = figure.Grey, figure.Grey
		axis.Width, axis.Tick.Width, axis.Tick.Length = 1, 1, 4
		axis.Tick.Marker = Ticks{}
	}
	restyle(&p.Legend.TextStyle, 13, figure.Ink)
	p.Legend.Top, p.Legend.Left = true, true
	p.Legend.YOffs = -8
	p.Legend.XOffs, p.Legend.Padding, p.Legend.ThumbnailWidth = 12, 4, 30
	grid := plotter.NewGrid()
	grid.Vertical.Color = nil
	grid.Horizontal = draw.LineStyle{Color: figure.Faint, Width: 1}
	p.Add(grid)
	return p
}

func restyle(s *text.Style, size vg.Length, c color.Color) {
	s.Font, s.Color = font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, c
}

// Save writes a chart to a file, as SVG, PNG or PDF according to its name.
func Save(p *plot.Plot, path string) error { return figure.Save(figure.Plot(p), path) }

// Line adds the i-th series of a chart, counting from zero, and returns it for
// restyling. A short series gets markers, and one with a name a legend entry.
// Points that are not finite are left out.
func Line(p *plot.Plot, i int, name string, points plotter.XYs) *plotter.Line {
	return addLine(p, i, name, points, len(points) <= 40)
}

// Steps is like [Line] for a value that holds until the next point.
func Steps(p *plot.Plot, i int, name string, points plotter.XYs) *plotter.Line {
	line := addLine(p, i, name, points, false)
	line.StepStyle = plotter.PostStep
	return line
}

func addLine(p *plot.Plot, i int, name string, points plotter.XYs, marked bool) *plotter.Line {
	dashes := [][]vg.Length{nil, {7, 5}, {2, 4}, {9, 4, 2, 4}}
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}}
	line := &plotter.Line{LineStyle: draw.LineStyle{Color: figure.Series(i), Width: 2.2, Dashes: dashes[i%len(dashes)]}}
	for _, point := range points {
		if plotter.CheckFloats(point.X, point.Y) == nil {
			line.XYs = append(line.XYs, point)
		}
	}
	thumbnails := []plot.Thumbnailer{line}
	p.Add(line)
	if marked {
		markers := &plotter.Scatter{XYs: line.XYs, GlyphStyle: draw.GlyphStyle{Color: line.Color, Radius: 3.8, Shape: shapes[i%len(shapes)]}}
		p.Add(markers)
		thumbnails = append(thumbnails, markers)
	}
	if name != "" {
		p.Legend.Add("\u00a0"+name, thumbnails...) // gonum sets the name right against its sample
	}
	return line
}

// Ticks marks an axis at round numbers, written with commas.
type Ticks struct {
	Whole bool // never between whole numbers
}

// Ticks implements plot.Ticker.
func (t Ticks) Ticks(low, high float64) []plot.Tick {
	step := roundStep((high - low) / 8)
	if t.Whole {
		step = max(step, 1)
	}
	var ticks []plot.Tick
	for i := range 12 {
		v := (math.Ceil(low/step) + float64(i)) * step
		if !(v <= high+step*1e-9) {
			break
		}
		label := figure.Number(v)
		if step < 1 && math.Abs(v) >= 1000*step { // more digits than Number gives
			text := strconv.FormatFloat(v, 'f', int(math.Ceil(-math.Log10(step))), 64)
			whole, fraction, _ := strings.Cut(text, ".")
			if n, _ := strconv.ParseFloat(whole, 64); n != 0 {
				whole = figure.Number(n)
			}
			label = strings.TrimRight(whole+"."+strings.TrimRight(fraction, "0"), ".")
		}
		ticks = append(ticks, plot.Tick{Value: min(v, high), Label: label})
	}
	return ticks
}

// roundStep returns the least of 1, 2, 5, 10, 20, … (or 0.5, 0.2, …) that reaches least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// powerTicks marks an axis whose values are base-ten logarithms with the numbers
// that they stand for. Plotting logarithms, not counts, lets a chart go beyond float64.
type powerTicks struct{}

// Ticks implements plot.Ticker.
func (powerTicks) Ticks(low, high float64) []plot.Tick {
	ticks := Ticks{Whole: true}.Ticks(low, high)
	if names := []string{"1", "thousand", "million", "billion", "trillion"}; low > -3 && low <= 3 && high >= 9 && high < 15 {
		ticks = nil
		for i, name := range names {
			if power := float64(3 * i); power >= low && power <= high {
				ticks = append(ticks, plot.Tick{Value: power, Label: name})
			}
		}
		return ticks
	}
	for i, tick := range ticks {
		power := int(math.Round(tick.Value))
		ticks[i].Label = figure.PowerOfTen(power)
		if power == 0 || low >= -4 && high < 7 {
			ticks[i].Label = figure.Number(math.Pow10(power))
		}
	}
	return ticks
}
