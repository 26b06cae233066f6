package interdict

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/certificate"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Maze finds at most budget walls that make the hero's way longest, and proves
// that no walls do better. The budget may be [maze.Unlimited].
//
// If a limit or the context ends it first, that is no error: the result holds
// the best plan so far, with the status [Feasible].
func Maze(ctx context.Context, m *maze.Maze, budget int, options ...Option) (Result, error) {
	ctx, meter, stop, err := startMeter(ctx, options)
	if err != nil {
		return Result{}, err
	}
	defer stop()
	k, err := newKeeper(m, budget, meter)
	if err != nil {
		return Result{}, err
	}
	return k.solve(ctx, budget)
}

// maxCurve bounds the size of a [Curve].
const maxCurve = 10_000

// MazeCurve solves each budget from 0 up to the given one. The limits hold for
// the whole curve, and the effort of each result is its own.
func MazeCurve(ctx context.Context, m *maze.Maze, budget int, options ...Option) (Curve, error) {
	ctx, meter, stop, err := startMeter(ctx, options)
	if err != nil {
		return nil, err
	}
	defer stop()
	k, err := newKeeper(m, budget, meter)
	if err != nil {
		return nil, err
	}
	if meter.proof != nil {
		return nil, errors.New("a proof is for one budget, not for a curve")
	}
	if budget = min(budget, k.floor); budget > maxCurve {
		return nil, fmt.Errorf("a curve goes up to at most %d walls, not %d", maxCurve, budget)
	}
	var curve Curve
	var spent Effort
	for b := 0; b <= budget; b++ {
		r, err := k.solve(ctx, b)
		if err != nil {
			return nil, err
		}
		r.Effort, spent = r.since(spent), r.Effort
		r.History = nil
		curve = append(curve, r)
	}
	return curve, nil
}

// Score returns the result of a given plan. It fails if the plan is illegal,
// and claims nothing of other plans but an easy bound.
func Score(m *maze.Maze, walls ...maze.Pos) (Result, error) {
	k, err := newKeeper(m, len(walls), &meter{})
	if err != nil {
		return Result{}, err
	}
	return k.result(len(walls), walls)
}

// A keeper solves one maze, for one budget or for several in rising order.
type keeper struct {
	m        *maze.Maze
	meter    *meter
	before   int
	floor    int // tiles that can take a wall
	terrains []terrain
	best     *incumbent
}

func newKeeper(m *maze.Maze, budget int, meter *meter) (*keeper, error) {
	if m == nil {
		return nil, errors.New("there is no maze")
	}
	if budget < 0 {
		return nil, fmt.Errorf("the budget cannot be negative (%d)", budget)
	}
	walk, err := m.Walk()
	if err != nil {
		return nil, err
	}
	if len(meter.start) > budget {
		return nil, fmt.Errorf("the plan to start from has %d walls, but the budget is %d", len(meter.start), budget)
	}
	k := &keeper{m: m, meter: meter, before: walk.Length, best: newIncumbent(float64(walk.Length), nil)}
	for i := range m.Rows() * m.Cols() {
		if m.At(m.Pos(i)).Kind == maze.Floor {
			k.floor++
		}
	}
	if len(meter.start) > 0 {
		if _, err := m.Walk(meter.start...); err != nil {
			return nil, fmt.Errorf("the plan to start from: %w", err)
		}
	}
	return k, nil
}

// threads returns that many terrains, with nothing closed or kept.
func (k *keeper) threads(n int) []terrain {
	for len(k.terrains) < n {
		k.terrains = append(k.terrains, newTerrain(k.m))
	}
	return k.terrains[:n]
}

func newTerrain(m *maze.Maze) terrain {
	if m.Monotone() && !m.Has(maze.Ice) {
		return newBundles(m)
	}
	return newSteered(m)
}

func (k *keeper) solve(ctx context.Context, budget int) (Result, error) {
	walls := min(budget, k.floor)
	bound := float64(ceiling(k.m, k.before, walls))
	k.meter.note(func(p *Progress) { p.Budget, p.Length, p.Bound = budget, k.best.length(), bound })
	k.best.improved = func(length float64) { k.meter.note(func(p *Progress) { p.Length = length }) }
	if start := k.tiles(k.meter.start); len(start) > 0 && len(start) <= walls {
		k.best.offer(measure(k.threads(1)[0], start), start)
	}
	s := newSearch(k.threads(k.meter.threads), float64(walls), k.best, k.meter)
	var proof *scroll
	if k.meter.proof == nil {
		s.goal = bound
	} else {
		proof = &scroll{w: k.meter.proof}
		if err := proof.write(certificate.ForMaze(k.m, budget).Header()); err != nil {
			return Result{}, err
		}
		s.certify(proof)
	}
	proven := s.run(ctx, k.meter.workLeft()) || k.best.length() >= s.goal

	plan := trim(k.threads(1)[0], k.best)
	slices.Sort(plan)
	if proof != nil {
		if proven {
			_ = proof.write(certificate.Claim(k.best.length(), plan))
		}
		if proof.err != nil {
			return Result{}, proof.err
		}
	}
	r, err := k.result(budget, k.places(plan))
	if proven {
		r.Status, r.Bound = Optimal, r.Length
	} else {
		r.Stopped = k.meter.stopped(ctx)
	}
	k.meter.note(func(p *Progress) { p.Bound = float64(r.Bound) })
	r.Effort, r.History = k.meter.effort(), k.meter.history
	return r, err
}

// result scores a plan by the plain rules, whatever the search made of it.
func (k *keeper) result(budget int, walls []maze.Pos) (Result, error) {
	walk, err := k.m.Walk(walls...)
	if err != nil {
		return Result{}, err
	}
	walls = append([]maze.Pos{}, walls...)
	slices.SortFunc(walls, maze.Pos.Compare)
	return Result{
		Maze: k.m, Budget: budget, Status: Feasible, Before: k.before, Length: walk.Length,
		Bound: ceiling(k.m, k.before, budget), Walls: walls, Route: walk.Route,
	}, nil
}

func (k *keeper) tiles(places []maze.Pos) []int32 {
	tiles := make([]int32, len(places))
	for i, p := range places {
		tiles[i] = int32(k.m.Index(p))
	}
	return tiles
}

func (k *keeper) places(tiles []int32) []maze.Pos {
	places := make([]maze.Pos, len(tiles))
	for i, e := range tiles {
		places[i] = k.m.Pos(int(e))
	}
	return places
}
