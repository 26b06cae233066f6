package belief_test

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
)

func mask(rooms []int) (set uint) {
	for _, room := range rooms {
		set |= 1 << room
	}
	return set
}

// successors tries every search of up to k rooms.
func (m model) successors(possible uint, k int) (next []uint) {
	for searched := range uint(1) << len(m.weight) {
		if bits.OnesCount(searched) > k || searched&^possible != 0 {
			continue
		}
		var set uint
		for a, weights := range m.weight {
			for b, weight := range weights {
				if weight > 0 && possible&^searched>>a&1 != 0 {
					set |= 1 << b
				}
			}
		}
		next = append(next, set)
	}
	return next
}

// rounds is the plain breadth-first search. It returns 0 if k cannot win.
func (m model) rounds(k int) int {
	depth := map[uint]int{mask(m.start): 0}
	for queue := []uint{mask(m.start)}; len(queue) > 0; queue = queue[1:] {
		for _, next := range m.successors(queue[0], k) {
			if _, seen := depth[next]; !seen {
				depth[next], queue = depth[queue[0]]+1, append(queue, next)
			}
		}
	}
	return depth[0]
}

func (m model) checkRefuges(t *testing.T, refuges [][]int, k int) {
	t.Helper()
	sets := []uint{mask(m.start)}
	for _, refuge := range refuges {
		sets = append(sets, m.successors(mask(refuge), k)...)
	}
	for _, set := range sets {
		if !slices.ContainsFunc(refuges, func(r []int) bool { return len(r) > 0 && mask(r)&^set == 0 }) {
			t.Fatalf("the set %b holds none of the refuges %v", set, refuges)
		}
	}
}

func checkSchedule(t *testing.T, h belief.Hunt) {
	t.Helper()
	if got := must(h.Trace()).RuledOutAt; got != h.Rounds || len(h.Schedule) != got || h.Schedule.Searchers() > h.Searchers {
		t.Fatalf("%v, but %v catches him in round %d", h, h.Schedule, got)
	}
}

func TestHuntsMatchPlainSearch(t *testing.T) {
	for seed := range uint64(400) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 3))
			m := randomModel(r, 1+r.IntN(9))
			fewest := 0
			rounds := map[int]int{}
			for k := 1; fewest == 0 || k == fewest+1; k++ {
				rounds[k] = m.rounds(k)
				h := must(m.hero.Hunt(t.Context(), k))
				if same(t, "rounds", h.Rounds, rounds[k]); h.Rounds == 0 {
					same(t, "status", h.Status, belief.Impossible)
					m.checkRefuges(t, h.Refuges, k)
					continue
				}
				same(t, "status", h.Status, belief.Optimal)
				if checkSchedule(t, h); fewest == 0 {
					fewest = k
				}
			}
			h := must(m.hero.Hunt(t.Context(), belief.Fewest))
			same(t, "fewest", []any{h.Status, h.Searchers, h.Rounds}, []any{belief.Optimal, fewest, rounds[fewest]})

			// Wherever it is cut short, it claims nothing false.
			for _, k := range []int{belief.Fewest, fewest} {
				cut := must(m.hero.Hunt(t.Context(), k, belief.WorkLimit(1+r.Int64N(h.Work+1))))
				if cut.Rounds > 0 {
					checkSchedule(t, cut)
				}
				switch {
				case cut.MinSearchers > fewest, cut.Searchers == fewest && cut.MinRounds > h.Rounds,
					cut.Status == belief.Optimal && (cut.Searchers != fewest || cut.Rounds != h.Rounds),
					cut.Status != belief.Optimal && cut.Stopped != "work limit":
					t.Fatalf("cut short: %v; in full: %v", cut, h)
				}
			}
		})
	}
}

func TestAStoppedHuntKeepsASchedule(t *testing.T) {
	hero := belief.MustMove(must(belief.Grid(12, 12)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelling := belief.WithProgress(ctx, func(belief.Progress) { cancel() })
	for stop, h := range map[string]belief.Hunt{
		"work limit":  must(hero.Hunt(t.Context(), belief.Fewest, belief.WorkLimit(2e7))),
		"time limit":  must(hero.Hunt(t.Context(), belief.Fewest, belief.TimeLimit(time.Millisecond))),
		"interrupted": must(hero.Hunt(cancelling, belief.Fewest)),
	} {
		same(t, "outcome", []any{h.Status, h.Stopped}, []any{belief.Feasible, stop})
		if checkSchedule(t, h); stop == "work limit" {
			same(t, "searchers of the sweep", h.Searchers, 7)
		}
	}
	same(t, "six searchers", must(hero.Hunt(t.Context(), 6, belief.WorkLimit(1e7))).Status, belief.Unknown)
}

func TestAHuntOverSeveralWords(t *testing.T) {
	h := must(belief.MustMove(must(belief.Path(150))).Hunt(t.Context(), belief.Fewest))
	same(t, "hunt", []any{h.Status, h.Searchers, h.Rounds}, []any{belief.Optimal, 1, 296})
	checkSchedule(t, h)
}

func BenchmarkHunt(b *testing.B) {
	for _, size := range [][2]int{{5, 5}, {6, 6}, {7, 7}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			hero := belief.MustMove(must(belief.Grid(size[0], size[1])))
			for b.Loop() {
				h := must(hero.Hunt(b.Context(), belief.Fewest))
				if h.Status != belief.Optimal {
					b.Fatal(h)
				}
				b.ReportMetric(float64(h.Searchers), "searchers")
				b.ReportMetric(float64(h.Rounds), "rounds")
			}
		})
	}
}
