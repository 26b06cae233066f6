package interdict_test

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
	"github.com/labyrinth-keeper/labyrinth/puzzles/proof"
)

// A tinyProblem is small enough to know the length under every set of failures.
// Sets are bit masks, and lengths come from Bellman and Ford's method, so the
// oracle shares nothing with the solver or with Problem.Travel.
type tinyProblem struct {
	network.Problem
	budget   float64
	fallible uint
	lengths  []float64 // by set; infinite if a trip is cut off
}

func newTinyProblem(seed uint64) tinyProblem {
	random := rand.New(rand.NewPCG(seed, 7))
	one := func(in int) bool { return random.IntN(in) == 0 }
	for {
		n := &network.Network{Weight: "length"}
		priced, fractions, twoWay := one(3), one(2), random.IntN(3)
		cost := func() float64 {
			if priced {
				return []float64{0.1, 0.2, 0.3, 1, 1.5, 2}[random.IntN(6)]
			}
			return 0
		}
		length := func() network.Length {
			if fractions {
				return network.Length(random.IntN(30)) / 10
			}
			return network.Length(random.IntN(9))
		}
		for i := range 3 + random.IntN(6) {
			n.Nodes = append(n.Nodes, network.Node{ID: fmt.Sprint("n", i), Cost: cost(), Safe: one(8), NoThrough: one(12)})
		}
		for links := 5 + random.IntN(7); len(n.Links) < links; {
			l := network.Link{From: random.IntN(len(n.Nodes)), To: random.IntN(len(n.Nodes)), Length: length(), Delay: length(), Cost: cost(), Safe: one(8)}
			if l.TwoWay = random.IntN(2) < twoWay; one(40) {
				l.Length = network.Length(math.Inf(1))
			}
			if n.Links = append(n.Links, l); !l.TwoWay && one(3) && len(n.Links) < links {
				l.From, l.To, l.Cost = l.To, l.From, cost()
				n.Links = append(n.Links, l)
			}
		}
		p := network.Problem{Network: n, AllowCut: one(4), Failure: []network.Failure{"", network.CloseLinks, network.CloseNodes, network.DelayLinks}[random.IntN(4)]}
		for range max(1, random.IntN(4)) {
			p.Trips = append(p.Trips, network.Trip{From: random.IntN(len(n.Nodes)), To: random.IntN(len(n.Nodes)), Weight: []float64{1, 1, 0.3, 7}[random.IntN(4)]})
		}
		if one(6) {
			p.Protected = []int{random.IntN(p.Elements())}
		}
		if p.Check() != nil || math.IsInf(bellmanFord(p, 0), 1) {
			continue
		}
		tiny := tinyProblem{Problem: p, budget: float64(random.IntN(5)), lengths: make([]float64, 1<<p.Elements())}
		if priced {
			tiny.budget = []float64{0.3, 0.6, 1.2, 2, 3.5}[random.IntN(5)]
		}
		for e, can := range p.Fallible() {
			if can {
				tiny.fallible |= 1 << e
			}
		}
		for set := range tiny.lengths {
			tiny.lengths[set] = bellmanFord(p, uint(set))
		}
		return tiny
	}
}

func bellmanFord(p network.Problem, failed uint) (total float64) {
	n := p.Network
	for _, trip := range p.Trips {
		var distance [8]float64
		for v := range distance {
			distance[v] = math.Inf(1)
		}
		distance[trip.From] = 0
		for moved := true; moved; {
			moved = false
			for i, l := range n.Links {
				for back := range 2 {
					from, to, length, element := l.From, l.To, float64(l.Length), i
					if back == 1 {
						from, to = to, from
					}
					if p.Failure == network.CloseNodes {
						element = from
					}
					if down := failed>>element&1 == 1; down && p.Failure == network.DelayLinks {
						length += float64(l.Delay)
					} else if down || back == 1 && !l.TwoWay {
						continue
					}
					if (back == 0 || l.TwoWay) && (from == trip.From || !n.Nodes[from].NoThrough) && distance[from]+length < distance[to] {
						distance[to], moved = distance[from]+length, true
					}
				}
			}
		}
		total += trip.Weight * distance[trip.To]
	}
	return total
}

func mask(elements []int) (set uint) {
	for _, e := range elements {
		set |= 1 << e
	}
	return set
}

func (p tinyProblem) cost(set uint) (sum float64) {
	for ; set != 0; set &= set - 1 {
		sum += p.Cost(bits.TrailingZeros(set))
	}
	return sum
}

// legal calls visit for each legal set of failures that spares the protected.
func (p tinyProblem) legal(protected uint, visit func(set uint, length float64)) {
	for set, length := range p.lengths {
		if uint(set)&^(p.fallible&^protected) == 0 && (p.AllowCut || !math.IsInf(length, 1)) {
			visit(uint(set), length)
		}
	}
}

func (p tinyProblem) worst(budget float64, protected uint) (worst float64) {
	p.legal(protected, func(set uint, length float64) {
		if length > worst && p.cost(set) <= budget+1e-9 {
			worst = length
		}
	})
	return worst
}

func near[T ~float64](got T, want float64) bool {
	return float64(got) == want || math.Abs(float64(got)-want) < 1e-8
}

func (p tinyProblem) checkDamage(t *testing.T, d interdict.Damage, budget float64, protected uint) {
	t.Helper()
	set := mask(d.Failed)
	if want := p.worst(budget, protected); !near(d.Length, want) || d.Status != interdict.Optimal || d.Bound != d.Length {
		t.Fatalf("budget %v: got %v, want %v", budget, d, want)
	}
	if !near(d.Length, p.lengths[set]) || !near(d.Before, p.lengths[0]) || set&^(p.fallible&^protected) != 0 || d.Cost > budget+1e-9 {
		t.Fatalf("budget %v: %v is not what it claims", budget, d)
	}
	for _, e := range d.Failed {
		if near(d.Length, p.lengths[set&^(1<<e)]) {
			t.Fatalf("%v: %s adds nothing", d, p.Label(e))
		}
	}
}

func eachTinyProblem(t *testing.T, cases uint64, check func(t *testing.T, p tinyProblem, threads interdict.Option)) {
	for seed := range cases {
		func() {
			defer func() {
				if t.Failed() {
					t.Logf("seed %d", seed)
				}
			}()
			check(t, newTinyProblem(seed), interdict.Threads(1+int(seed%3)))
		}()
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestNetworkEqualsBruteForce(t *testing.T) {
	eachTinyProblem(t, 1500, func(t *testing.T, p tinyProblem, threads interdict.Option) {
		d := must(interdict.Network(t.Context(), p.Problem, p.budget, threads))
		p.checkDamage(t, d, p.budget, 0)
		if bound := must(interdict.Assess(t.Context(), p.Problem, d.Failed...)).Bound; float64(bound)+1e-8 < p.worst(d.Cost, 0) {
			t.Fatalf("the bound %v is below the optimum", bound)
		}
		if len(p.Trips) > 1 {
			return
		}
		var cert bytes.Buffer
		p.checkDamage(t, must(interdict.Network(t.Context(), p.Problem, p.budget, threads, interdict.WriteProof(&cert))), p.budget, 0)
		if v, err := proof.CheckNetwork(t.Context(), p.Problem, p.budget, &cert); err != nil || !near(v.Length, float64(d.Length)) {
			t.Fatalf("the certificate for %v gives %v, %v", d, v, err)
		}
	})
}

func TestCutEqualsBruteForce(t *testing.T) {
	eachTinyProblem(t, 600, func(t *testing.T, p tinyProblem, _ interdict.Option) {
		if p.AllowCut = true; p.Failure == network.DelayLinks {
			return
		}
		cheapest := math.Inf(1)
		p.legal(0, func(set uint, length float64) {
			if math.IsInf(length, 1) {
				cheapest = min(cheapest, p.cost(set))
			}
		})
		cut := must(p.Cut(t.Context()))
		if len(cut.Elements) == 0 && math.IsInf(cheapest, 1) {
			return
		}
		if !near(cut.Cost, cheapest) || must(p.Travel(cut.Elements...)).Routes[cut.Trip].Length.Finite() {
			t.Fatalf("got %+v, want a cost of %v", cut, cheapest)
		}
	})
}

func TestDamageCurveEqualsBruteForce(t *testing.T) {
	eachTinyProblem(t, 300, func(t *testing.T, p tinyProblem, threads interdict.Option) {
		curve := must(interdict.NetworkCurve(t.Context(), p.Problem, p.budget, threads))
		for _, d := range curve {
			p.checkDamage(t, d, d.Budget, 0)
		}
		if curve[0].Budget != 0 || curve[len(curve)-1].Budget != p.budget {
			t.Fatalf("the curve for %v is\n%v", p.budget, curve)
		}
	})
}

func TestVitalEqualsBruteForce(t *testing.T) {
	eachTinyProblem(t, 600, func(t *testing.T, p tinyProblem, _ interdict.Option) {
		r := must(interdict.Vital(t.Context(), p.Problem))
		var got, want uint
		for i, rank := range r.Ranks {
			if got |= 1 << rank.Element; !near(rank.Length, p.lengths[1<<rank.Element]) || i > 0 && rank.Length > r.Ranks[i-1].Length {
				t.Fatalf("rank %d is wrong in\n%v", i, r)
			}
		}
		var lifelines uint
		for e := range p.Elements() {
			if !near(p.lengths[1<<e], p.lengths[0]) {
				want |= 1 << e & p.fallible
			}
			if math.IsInf(p.lengths[1<<e], 1) {
				lifelines |= 1 << e & p.fallible
			}
		}
		if !p.AllowCut {
			want &^= lifelines
		}
		if got != want || mask(r.Lifelines) != lifelines {
			t.Fatalf("ranked %b with the lifelines %v, want %b and %b", got, r.Lifelines, want, lifelines)
		}
	})
}

func TestForceEqualsBruteForce(t *testing.T) {
	eachTinyProblem(t, 600, func(t *testing.T, p tinyProblem, threads interdict.Option) {
		for _, target := range []float64{0, p.lengths[0] + 0.05, min(p.worst(p.budget, 0), 99), 2 * p.lengths[0]} {
			cheapest := math.Inf(1)
			p.legal(0, func(set uint, length float64) {
				if length >= target-1e-11 {
					cheapest = min(cheapest, p.cost(set))
				}
			})
			f := must(interdict.Force(t.Context(), p.Problem, target, threads))
			if f.Status != interdict.Optimal || f.Reached == math.IsInf(cheapest, 1) ||
				f.Reached && (!near(f.Damage.Cost, cheapest) || p.lengths[mask(f.Damage.Failed)] < target-1e-8) {
				t.Fatalf("got %v, want a cost of %v", f, cheapest)
			}
		}
	})
}

func TestHardenEqualsBruteForce(t *testing.T) {
	eachTinyProblem(t, 500, func(t *testing.T, p tinyProblem, threads interdict.Option) {
		for protect := range 4 {
			least := math.Inf(1)
			for set := range uint(len(p.lengths)) {
				if set&^p.fallible == 0 && bits.OnesCount(set) == min(protect, bits.OnesCount(p.fallible)) {
					least = min(least, p.worst(p.budget, set))
				}
			}
			h := must(interdict.Harden(t.Context(), p.Problem, p.budget, protect, threads))
			if h.Status != interdict.Optimal || len(h.Protected) > protect || !near(h.Hardened.Length, least) {
				t.Fatalf("protecting %d: got %v, want %v", protect, h, least)
			}
			p.checkDamage(t, h.Exposed, p.budget, 0)
			p.checkDamage(t, h.Hardened, p.budget, mask(h.Protected))
		}
	})
}

func TestWorksEqualBruteForce(t *testing.T) {
	eachTinyProblem(t, 500, func(t *testing.T, p tinyProblem, threads interdict.Option) {
		var candidates []string
		var jobs []uint
		offer := func(name string) {
			if found, err := p.Find(name); err == nil && mask(found)&^p.fallible == 0 && !slices.Contains(jobs, mask(found)) && len(jobs) < 8 {
				candidates, jobs = append(candidates, name), append(jobs, mask(found))
			}
		}
		for i := range 8 {
			offer(fmt.Sprint("n", i))
			offer(fmt.Sprintf("n%d<>n%d", i, i+1))
			offer(fmt.Sprint("#", i))
		}
		for k := range len(jobs) + 1 {
			least := math.Inf(1)
			for chosen := range uint(1) << len(jobs) {
				var set uint
				for i, job := range jobs {
					set |= job * (chosen >> i & 1)
				}
				if bits.OnesCount(chosen) == k {
					least = min(least, p.lengths[set])
				}
			}
			s, err := interdict.Works(t.Context(), p.Problem, candidates, k, threads)
			if (err != nil) != math.IsInf(least, 1) || err == nil && (!near(s.Damage.Length, least) || len(s.Chosen) != k || s.Status != interdict.Optimal) {
				t.Fatalf("%d of %q: got %+v, %v; want %v", k, candidates, s.Chosen, err, least)
			}
		}
	})
}
