package milp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Prices prove that the hero has no shorter way. They rise by at most one with
// each step that he can take, so no route is shorter than their gap.
type Prices struct {
	Maze   *maze.Maze  `json:"maze"`
	Walls  []maze.Pos  `json:"walls"`
	Length int         `json:"length"` // the sum of the gaps, which is the length of the walk
	Legs   []LegPrices `json:"legs"`
}

// LegPrices are the prices for one leg of the walk. Its start has the price 0.
type LegPrices struct {
	Hero maze.Hero `json:"hero"`
	Gap  int       `json:"gap"` // the lowest price of a goal
	// Price is indexed by row and column. Ice has a price for each heading, of
	// which this is the lowest.
	Price [][]int `json:"price"`
}

// NoPrice is the price of a wall or a rock.
const NoPrice = -1

// Price returns the best prices for a plan: each tile's distance from the
// start. Tiles that the hero cannot reach get the highest of those. It refuses
// the mazes that [Maze] does, and the plans that [maze.Maze.Walk] does.
func Price(m *maze.Maze, walls ...maze.Pos) (Prices, error) {
	all, err := legs(m)
	if err == nil {
		_, err = m.Walk(walls...)
	}
	if err != nil {
		return Prices{}, err
	}
	walled := make([]bool, m.Rows()*m.Cols())
	for _, at := range walls {
		walled[m.Index(at)] = true
	}
	prices := Prices{Maze: m, Walls: append([]maze.Pos{}, walls...)}
	for _, l := range all {
		closed := make([]bool, len(l.spots))
		for v, s := range l.spots {
			closed[v] = walled[m.Index(s.Pos)]
		}
		steps := reach(l.after, l.starts, closed)
		highest := slices.Max(slices.DeleteFunc(slices.Clone(steps), func(d int) bool { return d == far }))
		found := LegPrices{Hero: l.hero, Gap: steps[l.nearestGoal(steps)]}
		for range m.Rows() {
			found.Price = append(found.Price, slices.Repeat([]int{NoPrice}, m.Cols()))
		}
		for v, s := range l.spots {
			if price := &found.Price[s.Row][s.Col]; !closed[v] && (*price == NoPrice || steps[v] < *price) {
				*price = min(steps[v], highest)
			}
		}
		prices.Legs, prices.Length = append(prices.Legs, found), prices.Length+found.Gap
	}
	return prices, nil
}

// String gives each leg's prices as a grid, with # for a wall or a rock.
func (p Prices) String() string {
	var b strings.Builder
	for _, l := range p.Legs {
		width := 1
		for _, row := range l.Price {
			width = max(width, len(fmt.Sprint(slices.Max(row))))
		}
		for _, row := range l.Price {
			cells := make([]string, len(row))
			for i, price := range row {
				if cells[i] = fmt.Sprintf("%*d", width, price); price == NoPrice {
					cells[i] = fmt.Sprintf("%*s", width, "#")
				}
			}
			fmt.Fprintln(&b, strings.Join(cells, " "))
		}
		fmt.Fprintln(&b, "gap", l.Gap)
	}
	return strings.TrimSuffix(b.String(), "\n")
}
