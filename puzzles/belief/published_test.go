package belief_test

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/shared"
)

func solve(t *testing.T, r *belief.Rooms, searchers int) belief.Hunt {
	t.Helper()
	h := must(belief.MustMove(r).Hunt(t.Context(), searchers))
	if h.Status != belief.Impossible {
		same(t, "status", h.Status, belief.Optimal)
		checkSchedule(t, h)
	}
	return h
}

func TestPathsAndCycles(t *testing.T) {
	for i, id := range []string{"1_searcher", "2_searchers", "3_searchers"} {
		var rounds []int
		shared.GameValue(t, "search/path/"+id, &rounds)
		for n, want := range rounds {
			same(t, fmt.Sprint(id, " on ", n+1), solve(t, must(belief.Path(n+1)), i+1).Rounds, want)
		}
	}
	var cycles [][]int
	shared.GameValue(t, "cycle_search", &cycles)
	for i, want := range cycles {
		h := solve(t, must(belief.Cycle(i+3)), belief.Fewest)
		same(t, fmt.Sprint("cycle of ", i+3), []int{h.Searchers, h.Rounds}, want)
	}
}

func TestGrids(t *testing.T) {
	var searchers map[string]int
	var computed map[string][]int
	shared.GameValue(t, "search/grid_hunter_number", &searchers)
	shared.GameValue(t, "grid_search", &computed)
	for size, want := range searchers {
		var rows, cols int
		must(fmt.Sscanf(size, "%dx%d", &rows, &cols))
		h := solve(t, must(belief.Grid(rows, cols)), belief.Fewest)
		same(t, size, []int{h.Searchers, h.Rounds}, []int{want, computed[size][1]})
	}
}

func TestHypercubes(t *testing.T) {
	var searchers []int
	shared.GameValue(t, "search/hypercube_hunter_number", &searchers)
	for i, want := range searchers {
		doors := make([][]int, 2<<i)
		for room := range doors {
			for bit := range i + 1 {
				doors[room] = append(doors[room], room^1<<bit)
			}
		}
		same(t, fmt.Sprint("dimension ", i+1), solve(t, must(belief.Adjacency(doors)), belief.Fewest).Searchers, want)
	}
}

func TestBinaryTrees(t *testing.T) {
	var rounds []int // null, for impossible, reads as zero
	shared.GameValue(t, "search/binary_tree", &rounds)
	for i, want := range rounds {
		parents := make([]int, 2<<i-2)
		for child := range parents {
			parents[child] = child / 2
		}
		same(t, fmt.Sprint(i+1, " levels"), solve(t, must(belief.Tree(parents...)), 1).Rounds, want)
	}
}

// shape writes a tree from one room, the same way however it is numbered.
func shape(r *belief.Rooms, room, from int) (text string, depth int) {
	var branches []string
	for _, next := range r.Doors(room) {
		if next != from {
			branch, d := shape(r, next, room)
			branches, depth = append(branches, branch), max(depth, d+1)
		}
	}
	slices.Sort(branches)
	return "(" + strings.Join(branches, "") + ")", depth
}

func holdsSpider(r *belief.Rooms) bool {
	for room := range r.Len() {
		legs := slices.DeleteFunc(r.Doors(room), func(next int) bool {
			_, depth := shape(r, next, room)
			return depth < 2
		})
		if len(legs) >= 3 {
			return true
		}
	}
	return false
}

func TestEveryTreeOfUpTo13Rooms(t *testing.T) {
	var solvable []int
	shared.GameValue(t, "search/solvable_trees", &solvable)
	trees := map[string][]int{"()": nil}
	for i, want := range solvable {
		won, larger := 0, map[string][]int{}
		for _, parents := range trees {
			r := must(belief.Tree(parents...))
			lost := solve(t, r, 1).Status == belief.Impossible
			if same(t, fmt.Sprint("is there a spider in ", parents), holdsSpider(r), lost); !lost {
				won++
			}
			for parent := 0; parent <= i && i+1 < len(solvable); parent++ {
				grown := append(slices.Clone(parents), parent)
				tree, least := must(belief.Tree(grown...)), ""
				for room := range tree.Len() {
					text, _ := shape(tree, room, -1)
					least = max(least, text)
				}
				larger[least] = grown
			}
		}
		same(t, fmt.Sprint("trees of ", i+1), won, want)
		trees = larger
	}
}

func sweepOf(n int) *belief.Trace {
	var rooms []int
	for i := range 2 * (n - 2) {
		rooms = append(rooms, min(1+i, 2*(n-2)-i))
	}
	return must(belief.MustMove(must(belief.Path(n))).Search(belief.OneByOne(rooms...)))
}

func TestSweeps(t *testing.T) {
	var histories map[int][]*big.Int
	shared.GameValue(t, "path_sweep_histories", &histories)
	for n, want := range histories {
		same(t, fmt.Sprint(n, " rooms"), sweepOf(n).Histories(), want)
	}
	var fraction string
	shared.GameValue(t, "search/random_cat_8_boxes", &fraction)
	want, _ := new(big.Rat).SetString(fraction)
	mean, _ := want.Float64()
	rounds := 1.0
	for _, step := range sweepOf(8).Steps {
		rounds += step.Chance
	}
	near(t, "mean rounds", rounds, mean)
}

func TestUmbrellaWorld(t *testing.T) {
	var want []float64
	shared.GameValue(t, "hmm/umbrella_smoothed", &want)
	weather := must(belief.MayStay(must(belief.Corridors("rain-dry"))).Preferring(func(from, to int) float64 {
		return map[bool]float64{true: 0.7, false: 0.3}[from == to]
	}))
	umbrella := belief.Sensor{Rooms: []int{0}, Detects: 0.9, FalseAlarm: 0.2}
	yes, no := umbrella.Reading(true), umbrella.Reading(false)
	var got []float64
	for b := range must(must(weather.Track(belief.Nothing(), yes, yes, no, yes, yes)).Hindsight()).Beliefs() {
		got = append(got, math.Round(b.Probability(0)*1e4)/1e4)
	}
	same(t, "chance of rain", got, want)
}

func TestWalksOutgrowAWord(t *testing.T) {
	var want int
	shared.GameValue(t, "moves_until_walk_count_exceeds_uint64", &want)
	b := belief.MustMove(must(belief.Grid(8, 8))).Start()
	for b.Histories().IsUint64() {
		b = b.Move()
	}
	same(t, "moves", b.Step()-1, want)
}
