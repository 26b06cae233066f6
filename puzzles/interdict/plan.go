package interdict

import "slices"

// measure returns the exact length of a plan.
func measure(t terrain, closed []int32) float64 {
	for _, e := range closed {
		t.close(e)
	}
	length, _ := t.examine(-1, sealed, nil)
	for _, e := range slices.Backward(closed) {
		t.reopen(e)
	}
	return length
}

// trim returns the best plan without the elements that add nothing to it.
func trim(t terrain, best *incumbent) []int32 {
	plan := best.plan()
	// Where a wall can steer the hero, dropping one may make another idle.
	for again := true; again; {
		again = false
		for i := len(plan) - 1; i >= 0; i-- {
			without := slices.Delete(slices.Clone(plan), i, i+1)
			if length := measure(t, without); length >= best.length() {
				best.offer(length, without)
				plan, again = without, true
			}
		}
	}
	return plan
}
