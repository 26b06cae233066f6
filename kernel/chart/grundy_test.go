package chart_test

import (
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"github.com/labyrinth-keeper/labyrinth/kernel/chart"
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/grundy"
)

func TestGrundyChartsSayWhatTheyShowAndStaySmall(t *testing.T) {
	heaps := func(code string, count int) grundy.Sequence {
		s, err := grundy.Heaps(t.Context(), grundy.MustParseRule(code), count)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	million, nim := heaps("0.56", 1_000_000), heaps("nim", 1_000_000)
	noise := grundy.Sequence{Rule: million.Rule, Heaps: 1_200_000, Stopped: grundy.OutOfTime}
	for n := range uint64(1_000_000) {
		noise.Values = append(noise.Values, grundy.Value(n*n*0x9e3779b97f4a7c15>>40%5000))
	}
	wythoff, _ := grundy.Wythoff(1000)
	some := grundy.Distribution{Name: "a <b>", Of: "mazes", Counts: []int64{3, 0, 1200}, Unknown: 7, Stopped: grundy.OutOfWork}
	for want, p := range map[string]*plot.Plot{
		"period 144 from heap 326,640, proven": chart.Heaps(million),
		"one period to a stripe":               chart.Heaps(heaps("kayles", 200)),
		"no period proven":                     chart.Heaps(heaps("kayles", 1)),
		"unknown (time limit)":                 chart.Heaps(noise),
		"losing: 1 heap":                       chart.Heaps(nim),
		"losing: 0 heaps":                      chart.Heaps(grundy.Sequence{}),
		"rare: 46 heaps":                       chart.Rarity(million.Rarity()),
		"common: 0 heaps":                      chart.Rarity(grundy.Rarity{}),
		"unknown (work limit): 7":              chart.Histogram(some),
		"losing (value 0): 3":                  chart.Histogram(some),
		"in groups of 1,667":                   chart.Histogram(nim.Distribution()),
		"winning: 0":                           chart.Histogram(grundy.Distribution{}),
		">unknown<":                            chart.Histogram(some, million.Distribution()),
		"side by side":                         chart.Histogram(),
		"0: losing":                            chart.ValueMap(wythoff),
		">?<":                                  chart.ValueMap(grundy.Grid{Values: [][]grundy.Value{{0, grundy.Unknown}}}),
	} {
		svg := figure.SVG(figure.Plot(p))
		if !strings.Contains(string(svg), want) || strings.Contains(string(svg), `"NaN`) || len(svg) > 300_000 {
			t.Errorf("the chart that should say %q has %d bytes: %.300s", want, len(svg), svg)
		}
	}
}
