package milp

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Maze answers as [interdict.Maze] does, by HiGHS alone. Each plan is scored
// again by the plain rules, and one that a limit cut short is never optimal.
//
// HiGHS is much quicker with a small M, so it climbs. Each round solves the
// model that counts no length above the next one to beat the best plan so far.
// A round that falls short of that ceiling proves the plan optimal.
func (h HiGHS) Maze(ctx context.Context, m *maze.Maze, budget int) (interdict.Result, error) {
	r, _, err := h.climb(ctx, m, budget)
	return r, err
}

// climb also returns the CPU seconds that HiGHS took.
func (h HiGHS) climb(ctx context.Context, m *maze.Maze, budget int) (r interdict.Result, cpu float64, err error) {
	began := time.Now()
	p, err := newProblem(m, budget)
	if err != nil {
		return r, 0, err
	}
	r = interdict.Result{Maze: m, Budget: budget, Status: interdict.Feasible, Before: p.before, Length: p.before, Bound: p.most}
	now := func() interdict.Progress {
		return interdict.Progress{Seconds: time.Since(began).Seconds(), Budget: budget, Length: float64(r.Length), Bound: float64(r.Bound), Nodes: r.Nodes}
	}
	round := h
	if h.Progress != nil {
		round.Progress = func(within interdict.Progress) {
			state := now()
			state.Nodes += within.Nodes
			h.Progress(state)
		}
	}
	r.History = append(r.History, now())
	for r.Status != interdict.Optimal && r.Stopped == "" {
		if h.TimeLimit > 0 {
			round.TimeLimit = max(h.TimeLimit-time.Since(began), 1)
		}
		out, err := p.round(ctx, round, &r)
		if err != nil {
			return interdict.Result{}, 0, err
		}
		cpu += out.cpuSeconds
		r.History = append(r.History, now())
	}
	r.Walls = withoutIdleWalls(m, r.Walls, r.Length)
	walk, err := m.Walk(r.Walls...)
	r.Route, r.Seconds = walk.Route, time.Since(began).Seconds()
	return r, cpu, err
}

// round asks HiGHS to beat r's plan, and updates r with what can be trusted.
func (p *problem) round(ctx context.Context, h HiGHS, r *interdict.Result) (outcome, error) {
	ceiling := min(r.Length+p.stride, p.most)
	model := p.model(ceiling)
	out, err := h.solve(ctx, model)
	if err != nil {
		return out, err
	}
	r.Nodes, r.Stopped = r.Nodes+out.nodes, out.stopped
	if out.values == nil {
		return out, nil
	}
	var walls []maze.Pos
	for at, c := range model.walls {
		if out.values[c] > 0.5 {
			walls = append(walls, at)
		}
	}
	slices.SortFunc(walls, maze.Pos.Compare)
	walk, err := p.maze.Walk(walls...)
	switch {
	case err != nil:
		return out, fmt.Errorf("HiGHS gave an illegal plan: %w", err)
	case len(walls) > p.budget:
		return out, fmt.Errorf("HiGHS gave an illegal plan: it has %d walls, and the budget is %d", len(walls), p.budget)
	case walk.Length > r.Length:
		r.Length, r.Walls = walk.Length, walls
	}
	if out.stopped != "" {
		return out, nil
	}
	if worth := float64(min(walk.Length, ceiling)); out.objective > worth+0.5 || out.objective < float64(min(r.Length, ceiling))-0.5 {
		return out, fmt.Errorf("HiGHS claims an optimum of %g, but its plan takes %d steps, and the best known takes %d", out.objective, walk.Length, r.Length)
	}
	if r.Length < ceiling || r.Length == p.most {
		r.Status, r.Bound = interdict.Optimal, r.Length
	}
	return out, nil
}

// withoutIdleWalls drops the walls that add nothing: the model gets them free.
func withoutIdleWalls(m *maze.Maze, walls []maze.Pos, length int) []maze.Pos {
	walls = append([]maze.Pos{}, walls...)
	for i := len(walls) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(walls), i, i+1)
		if walk, err := m.Walk(fewer...); err == nil && walk.Length == length {
			walls = fewer
		}
	}
	return walls
}
