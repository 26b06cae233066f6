package interdict

import (
	"context"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Greedy places the best single wall again and again, which is how most people
// first play. Of equally good walls it takes the first, row by row, among
// those on the hero's route. It goes on when no wall gains a step, as the next
// one may, and drops at the end the walls that came to nothing.
func Greedy(ctx context.Context, m *maze.Maze, budget int) (Result, error) {
	ctx, meter, stop, err := startMeter(ctx, nil)
	if err != nil {
		return Result{}, err
	}
	defer stop()
	k, err := newKeeper(m, budget, meter)
	if err != nil {
		return Result{}, err
	}
	bound := float64(ceiling(m, k.before, budget))
	t := newSteered(m)
	for plan := []int32(nil); len(plan) < budget && ctx.Err() == nil; {
		meter.note(func(p *Progress) { p.Budget, p.Length, p.Bound = budget, k.best.length(), bound })
		_, route := t.examine(1, sealed, nil)
		pick, longest := int32(-1), sealed
		for _, e := range route {
			if ctx.Err() != nil {
				break
			}
			meter.trials.Add(1)
			if length := measure(t, []int32{e}); length > longest || length == longest && e < pick {
				pick, longest = e, length
			}
		}
		if pick < 0 {
			break
		}
		t.close(pick)
		plan = append(plan, pick)
		k.best.offer(longest, plan)
	}
	r, err := k.result(budget, k.places(trim(k.threads(1)[0], k.best)))
	r.Stopped, r.Effort = meter.stopped(ctx), meter.effort()
	return r, err
}
