package interdict

import "slices"

// with calls do while the elements are closed.
func with(t terrain, closed []int32, do func()) {
	for _, e := range closed {
		t.close(e)
	}
	do()
	for _, e := range slices.Backward(closed) {
		t.reopen(e)
	}
}

// measure returns the exact length of a plan.
func measure(t terrain, closed []int32) (length float64) {
	with(t, closed, func() { length, _ = t.examine(-1, sealed, nil) })
	return length
}

// trim returns the best plan without the elements that add nothing to it.
func trim(t terrain, best *incumbent) []int32 {
	return trimUntil(t, best, func() bool { return false })
}

// trimUntil is trim that leaves the rest of the plan as it is once late is true.
func trimUntil(t terrain, best *incumbent, late func() bool) []int32 {
	plan, length := best.plan(), best.length()
	// sift returns what is needed of a part, while the rest of the plan is closed.
	var sift func(part []int32) []int32
	sift = func(part []int32) (needed []int32) {
		if late() {
			return part
		}
		if without := measure(t, nil); without >= length {
			length = without
			return nil
		}
		if len(part) < 2 {
			return part
		}
		var front, back []int32
		with(t, part[:len(part)/2], func() { back = sift(part[len(part)/2:]) })
		with(t, back, func() { front = sift(part[:len(part)/2]) })
		return slices.Concat(front, back)
	}
	// Where walls steer the hero, dropping one may leave another idle.
	for was := -1; len(plan) != was; {
		was, plan = len(plan), sift(plan)
	}
	best.offer(length, plan)
	return plan
}
