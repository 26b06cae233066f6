package interdict

import (
	"context"
	"math"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict/internal/roads"
	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/certificate"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

// A siege runs searches on one problem. It is to a network what a keeper is to a maze.
type siege struct {
	problem  network.Problem
	graph    *roads.Graph
	meter    *meter
	terrains []terrain
}

func newSiege(ctx context.Context, p network.Problem, meter *meter) (*siege, error) {
	// A certificate speaks of the network's own links, so nothing is contracted for one.
	g, err := roads.New(ctx, p, meter.proof == nil)
	if err != nil {
		return nil, err
	}
	s := &siege{problem: p, graph: g, meter: meter}
	for range meter.threads {
		if len(p.Trips) > 1 {
			s.terrains = append(s.terrains, newTraffic(g))
			continue
		}
		t := newLoneTrip(g, p.Failure)
		t.survey.Trace = meter.proof != nil
		s.terrains = append(s.terrains, t)
	}
	return s, nil
}

// offer scores a plan, less the elements that others stand for in this graph.
func (s *siege) offer(best *incumbent, plan []int32) {
	plan = slices.DeleteFunc(slices.Clone(plan), func(e int32) bool { return s.graph.Cost[e] == endless })
	best.offer(measure(s.terrains[0], plan), plan)
}

// search returns the search for plans that cost at most the allowance.
func (s *siege) search(allowance, goal float64, best *incumbent) *search {
	tree := newSearch(s.terrains, allowance, best, s.meter)
	tree.costs, tree.goal = s.graph.Cost, goal
	return tree
}

// attack improves on a plan until it is proven the worst or reaches the goal,
// and reports whether it got that far.
func (s *siege) attack(ctx context.Context, allowance, goal float64, best *incumbent) bool {
	s.warmUp(ctx, allowance, goal, best)
	return best.length() >= goal || s.search(allowance, goal, best).run(ctx, s.meter.workLeft()) || best.length() >= goal
}

// warmUp looks for a good plan, since the longer the best is, the more routes a
// better one must cut. A large budget first gets a hasty plan that spends it
// all, in case time runs out.
func (s *siege) warmUp(ctx context.Context, allowance, goal float64, best *incumbent) {
	const mostStages = 64
	stages := int(min(allowance/s.graph.Cheapest, mostStages))
	hasty, careful := newIncumbent(best.length(), best.plan()), newIncumbent(best.length(), best.plan())
	// below searches briefly among the plans that extend one.
	below := func(own *incumbent, budget float64, plan []int32, nodes int64) {
		var from *branch
		for _, e := range plan {
			from = &branch{from, choice(e)}
		}
		if best.length() < goal && s.cost(own.plan()) <= budget {
			tree := s.search(budget, goal, own)
			tree.open = []*branch{from}
			tree.run(ctx, min(nodes, s.meter.workLeft()))
			best.offer(own.length(), own.plan())
		}
	}
	budgetAt := func(stage int) float64 {
		if stage == stages {
			return allowance
		}
		return math.Floor(allowance*float64(stage)/float64(stages)/s.graph.Cheapest) * s.graph.Cheapest
	}
	for stage := 1; stage <= stages && stages > 6; stage++ {
		below(hasty, budgetAt(stage), hasty.plan(), 20)
	}
	// Each stage tries the plan so far, that plan less each element, and a fresh start.
	const nodes = 200
	for stage := 1; stage <= stages && stages > 1; stage++ {
		budget, plan := budgetAt(stage), careful.plan()
		below(careful, budget, plan, nodes)
		for i := range plan {
			if stage < stages || len(plan) > 1 {
				below(careful, budget, slices.Delete(slices.Clone(plan), i, i+1), nodes)
			}
		}
		if stage < stages && len(plan) > 1 {
			below(careful, budget, nil, nodes)
		}
	}
}

func (s *siege) cost(plan []int32) (sum float64) {
	for _, e := range plan {
		sum += s.graph.Cost[e]
	}
	return sum
}

// certify is like attack, and writes the certificate's cases. The caller ends it.
func (s *siege) certify(ctx context.Context, allowance float64, best *incumbent, proof *scroll) bool {
	s.warmUp(ctx, allowance, endless, best)
	tree := s.search(allowance, endless, best)
	tree.certify(proof)
	return tree.run(ctx, s.meter.workLeft())
}

// ceiling returns a length that no plan exceeds. For each trip it takes routes
// that share nothing that can fail, until the allowance cannot close them all.
func (s *siege) ceiling(ctx context.Context, allowance float64) float64 {
	g, bound := s.graph, 0.0
	b, longest := newRoadbed(g), g.Longest()
	var route roads.Route
	for i := range g.Trips {
		trip, length := &g.Trips[i], longest
		var closed []int32
		for spent := 0.0; (i == 0 || ctx.Err() == nil) && b.Shortest(trip, &route); {
			cheapest, delays := endless, 0.0
			for _, arc := range route.Arcs {
				if e := g.Arcs[arc].Element; b.free[e] && g.Cost[e] <= allowance {
					cheapest, delays, closed = min(cheapest, g.Cost[e]), delays+g.Harm[e], append(closed, e)
					b.close(e)
				}
			}
			if s.problem.Failure == network.DelayLinks {
				worst := 0.0
				for _, e := range closed {
					worst = max(worst, g.Harm[e]/g.Cost[e])
				}
				length = route.Length + min(delays, worst*allowance)
				break
			}
			if spent += cheapest; spent > allowance {
				length = route.Length
				break
			}
		}
		for _, e := range closed {
			b.reopen(e)
		}
		bound += trip.Weight * length
	}
	return float64(network.Length(bound).Tidy())
}

// allowance returns what a plan may cost under a budget.
func (s *siege) allowance(budget float64) float64 { return certificate.Allowance(s.problem, budget) }

func toInts(plan []int32) []int {
	elements := make([]int, len(plan))
	for i, e := range plan {
		elements[i] = int(e)
	}
	slices.Sort(elements)
	return elements
}

func toPlan(elements []int) []int32 {
	plan := make([]int32, len(elements))
	for i, e := range elements {
		plan[i] = int32(e)
	}
	return plan
}
