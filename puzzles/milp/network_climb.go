package milp

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

// networkTolerance is the share of a length to which HiGHS's optimum is trusted.
const networkTolerance = 1e-5

// Network answers as [interdict.Network] does for one trip, by HiGHS alone and
// to within one part in 100,000. Each plan is scored again by the plain rules.
// Like [HiGHS.Maze] it climbs, with a ceiling a little above the best plan so far.
func (h HiGHS) Network(ctx context.Context, p network.Problem, budget float64) (interdict.Damage, error) {
	began := time.Now()
	n, err := newTripProblem(p, budget)
	if err != nil {
		return interdict.Damage{}, err
	}
	best, round := tripPlan{length: n.before}, h
	var nodes int64
	now := func() interdict.Progress {
		return interdict.Progress{
			Seconds: time.Since(began).Seconds(), Budget: int(min(budget, math.MaxInt32)), Nodes: nodes,
			Length: min(best.length, n.most) * n.trip.Weight, Bound: n.most * n.trip.Weight,
		}
	}
	if h.Progress != nil {
		round.Progress = func(within interdict.Progress) {
			state := now()
			state.Nodes += within.Nodes
			h.Progress(state)
		}
	}
	history := []interdict.Progress{now()}
	var out outcome
	for proven := n.most == 0; !proven && out.stopped == ""; history = append(history, now()) {
		if h.TimeLimit > 0 {
			round.TimeLimit = max(h.TimeLimit-time.Since(began), 1)
		}
		if out, proven, err = n.round(ctx, round, &best); err != nil {
			return interdict.Damage{}, err
		}
		nodes += out.nodes
	}
	d, err := interdict.Assess(context.WithoutCancel(ctx), p, n.withoutIdle(best)...)
	if err != nil {
		return interdict.Damage{}, err
	}
	d.Budget, d.Stopped, d.Bound = min(budget, math.MaxFloat64), out.stopped, network.Length(n.most*n.trip.Weight).Tidy()
	if out.stopped == "" {
		d.Status, d.Bound = interdict.Optimal, d.Length
		history[len(history)-1].Bound = now().Length
	} else if n.cuttable && n.AllowCut {
		d.Bound = network.Length(math.Inf(1))
	}
	d.Nodes, d.Seconds, d.History = nodes, time.Since(began).Seconds(), history
	return d, nil
}

// A tripPlan is failures and the length that they force, without the trip's weight.
type tripPlan struct {
	failed []int
	length float64
}

func (n *tripProblem) score(failed []int) (tripPlan, error) {
	travel, err := n.Travel(failed...)
	if err != nil {
		return tripPlan{}, err
	}
	if cost := n.Cost(failed...); cost > n.allowance {
		return tripPlan{}, fmt.Errorf("it costs %v, and the budget is %v", cost, n.allowance)
	}
	return tripPlan{failed, float64(travel.Routes[0].Length)}, nil
}

// round asks HiGHS to beat the best plan, and reports whether it proved that none does.
func (n *tripProblem) round(ctx context.Context, h HiGHS, best *tripPlan) (out outcome, proven bool, err error) {
	ceiling := min(best.length*1.05, n.most)
	if ceiling == 0 || n.cuttable && n.AllowCut {
		ceiling = n.most
	}
	// HiGHS's tolerances are absolute, so lengths are brought to one size.
	scale := math.Exp2(10 - math.Ceil(math.Log2(ceiling)))
	model, fails := n.model(ceiling, scale)
	if out, err = h.solve(ctx, model); err != nil || out.values == nil {
		return out, false, err
	}
	var failed []int
	for e, c := range fails {
		if out.values[c] > 0.5 {
			failed = append(failed, e)
		}
	}
	slices.Sort(failed)
	plan, err := n.score(failed)
	if err != nil {
		return out, false, fmt.Errorf("HiGHS gave an illegal plan: %w", err)
	}
	if plan.length > best.length {
		*best = plan
	}
	if out.stopped != "" {
		return out, false, nil
	}
	slack := networkTolerance * ceiling
	if claim := out.objective / scale; claim > min(plan.length, ceiling)+slack || claim < min(best.length, ceiling)-slack {
		return out, false, fmt.Errorf("HiGHS claims an optimum of %g, but its plan forces %g, and the best known %g", claim, plan.length, best.length)
	}
	return out, best.length < ceiling-slack || ceiling == n.most, nil
}

// withoutIdle drops the failures that add nothing: the model gets them free.
func (n *tripProblem) withoutIdle(plan tripPlan) []int {
	for i := len(plan.failed) - 1; i >= 0; i-- {
		if fewer, err := n.score(slices.Delete(slices.Clone(plan.failed), i, i+1)); err == nil && fewer.length >= plan.length {
			plan = fewer
		}
	}
	return plan.failed
}
