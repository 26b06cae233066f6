package interdict

import (
	"context"
	"math/rand/v2"
)

// estimate guesses the number of nodes in a branch, at the cost of about that
// many. It dives down at random, and takes each node met to stand for all that
// the dive might as well have met (Knuth, 1975). It tends to guess low.
func (w *worker) estimate(ctx context.Context, b *branch, nodes int, random *rand.Rand) float64 {
	budget, total, dives := w.enter(b), 0.0, 0
	top := len(w.trail)
	for ; dives == 0 || nodes > 0 && ctx.Err() == nil; dives++ {
		for left, weight := budget, 1.0; weight < beyondReach; {
			total += weight
			_, need := w.terrain.examine(left, w.search.best.length(), w.needs)
			if nodes--; len(need) == 0 || ctx.Err() != nil {
				break
			}
			// Early elements have the larger branches, so they are picked more.
			n := len(need)
			pick := min(random.IntN(n), random.IntN(n))
			weight *= float64(n*n) / float64(2*(n-pick)-1)
			for _, e := range need[:pick] {
				w.choose(^choice(e))
			}
			w.choose(choice(need[pick]))
			left -= w.search.cost(need[pick])
		}
		w.undo(top)
	}
	w.undo(0)
	return total / float64(dives)
}

// beyondReach is a number of nodes at which counting on is pointless.
const beyondReach = 1e18

// remaining guesses how many nodes a halted search still has to visit.
func (s *search) remaining(ctx context.Context, nodes int, random *rand.Rand) (total float64) {
	// The first branches are the topmost, and the rest are small beside them.
	for _, b := range s.open[:min(len(s.open), 4*len(s.workers))] {
		if ctx.Err() != nil {
			break
		}
		total += s.workers[0].estimate(ctx, b, nodes/len(s.workers), random)
	}
	return total
}
