package board

import (
	"fmt"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

// RaceTable puts a benchmark into words: a header and a row for each race, and
// a sentence for each mean. A time marked ">" was cut short.
func RaceTable(races milp.Races) (rows [][]string, means []string) {
	rows = [][]string{{"maze", "walls", "search: steps", "HiGHS: steps", "search: CPU ms", "HiGHS: CPU ms", "ratio"}}
	for _, r := range races {
		ratio := threeDigits(r.HiGHS.CPUSeconds / r.Search.CPUSeconds)
		if r.Search.Status != interdict.Optimal {
			ratio = "-"
		} else {
			ratio = ifCut(r.HiGHS, "> ") + ratio
		}
		steps := func(l milp.Lap) string { return ifCut(l, "≥ ") + strconv.Itoa(l.Length) }
		time := func(l milp.Lap) string { return ifCut(l, "> ") + threeDigits(1000*l.CPUSeconds) }
		rows = append(rows, []string{r.Name, strconv.Itoa(r.Budget), steps(r.Search), steps(r.HiGHS), time(r.Search), time(r.HiGHS), ratio})
	}
	finished, all := races.Lead()
	if finished.Races > 0 {
		means = append(means, fmt.Sprintf("On the %s that both finished, the optima agree, and HiGHS takes %s times the CPU time (geometric mean; %s on the clock).",
			figure.Count(finished.Races, "maze"), threeDigits(finished.CPU), threeDigits(finished.Clock)))
	}
	if all.Races > finished.Races {
		means = append(means, fmt.Sprintf("On the %s that the search finished, with HiGHS counted only until it was stopped, it takes over %s times (%s on the clock).",
			figure.Count(all.Races, "maze"), threeDigits(all.CPU), threeDigits(all.Clock)))
	}
	return rows, means
}

func ifCut(l milp.Lap, mark string) string {
	if l.Status == interdict.Optimal {
		return ""
	}
	return mark
}

// threeDigits drops the digits that no timing can vouch for.
func threeDigits(v float64) string {
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64); err == nil {
		v = rounded
	}
	return figure.Number(v)
}
