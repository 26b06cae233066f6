package chart_test

import (
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"github.com/labyrinth-keeper/labyrinth/kernel/chart"
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
)

func TestBeliefCharts(t *testing.T) {
	ring, _ := belief.Cycle(4)
	hero := belief.MustMove(ring)
	long, _ := hero.Track(append(make([]belief.Observation, 1500), belief.Miss(0, 1, 2, 3))...)
	short, _ := hero.Track(belief.Hit())
	none, _ := hero.Track()
	for name, c := range map[string]struct {
		plot *plot.Plot
		want []string
	}{
		"beyond float64": {chart.Histories(long), []string{">none<", "10⁴⁰⁰"}},
		"several":        {chart.Histories(long.Named("wait"), short, none), []string{"wait<", "strategy 2<"}},
		"dead at once":   {chart.Histories(short), []string{">none<"}},
		"no trace":       {chart.Histories(), []string{"Surviving histories"}},
		"size":           {chart.Possible(long, short), []string{">4<"}},
		"entropy":        {chart.Entropy(short), []string{"bits"}},
		"long diagram":   {chart.RoomsByTime(long), []string{"<image", "ruled out"}},
		"short diagram":  {chart.RoomsByTime(short), []string{"<image"}},
		"empty diagram":  {chart.RoomsByTime(none), []string{"Where the hero may be"}},
	} {
		drawn := string(figure.SVG(figure.Plot(c.plot)))
		for _, want := range c.want {
			if !strings.Contains(drawn, want) || strings.Contains(drawn, "NaN") {
				t.Errorf("%s: want %q and no NaN in\n%.2000s", name, want, drawn)
			}
		}
	}
}
