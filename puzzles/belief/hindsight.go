package belief

import (
	"iter"
	"math"
	"slices"
)

// Hindsight returns the trace as it looks from its end, which is called
// smoothing. Each belief says where the hero was at that step given every
// observation, and counts the whole histories that pass through each room.
// It fails with a [*RuledOutError] if no history survives.
func (t *Trace) Hindsight() (*Trace, error) {
	if err := t.checkSurvivors(); err != nil {
		return nil, err
	}
	back := &Trace{Name: t.Name, Smoothed: true, hero: t.hero, seen: t.seen, weight: t.weight}
	for b := range back.smoothed {
		back.Steps = append(back.Steps, b.summary(t.seen[b.step-1]))
	}
	return back, nil
}

// A history through a room is any way to get there, then any way to go on.
func (t *Trace) smoothed(yield func(*Belief) bool) {
	nextFuture, stop := iter.Pull2(t.futures)
	defer stop()
	for step, past := range t.pasts {
		_, future, _ := nextFuture()
		if !yield(t.hero.believe(step, past.join(future))) {
			return
		}
	}
}

// futures yields, for each step in order, the tally of the ways to go on from
// each room and agree with all later observations. They can only be worked out
// backwards, so one pass keeps every √n-th and a second fills in each stretch:
// twice the work, for 2√n tallies in memory in place of n.
func (t *Trace) futures(yield func(step int, future tally) bool) {
	last := len(t.seen)
	stride := int(math.Sqrt(float64(last))) + 1
	earlier := func(step int, future tally) tally {
		return future.sift(t.chances(step)).gather(t.hero.after(step - 1).out)
	}
	anywhere := make([]choice, t.hero.rooms.Len())
	for room := range anywhere {
		anywhere[room] = choice{room, widen(1)}
	}
	future := oneEach(len(anywhere), anywhere)
	kept := map[int]tally{last: future}
	for step := last; step > stride; step-- {
		if future = earlier(step, future); (step-1)%stride == 0 {
			kept[step-1] = future
		}
	}
	for first := 1; first <= last; first += stride {
		end := min(first+stride-1, last)
		stretch := []tally{kept[end]}
		delete(kept, end)
		for step := end; step > first; step-- {
			stretch = append(stretch, earlier(step, stretch[len(stretch)-1]))
		}
		for i, future := range slices.Backward(stretch) {
			if !yield(end-i, future) {
				return
			}
		}
	}
}
