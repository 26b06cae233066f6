package belief

import "slices"

// sweep tries to push the hero from one end of the labyrinth to the other, and
// returns nil if that fails. It is quick at any size, and proves nothing.
func (g *ground) sweep(searchers int) Schedule {
	fromAnywhere, _ := g.outwards(0, false)
	var best Schedule
	for _, backwards := range []bool{false, true} {
		order, parent := g.outwards(fromAnywhere[len(fromAnywhere)-1], backwards)
		// On a chequered board a hero who must move changes colour at every
		// step, so the heroes of each colour can be swept up in turn.
		colour := make([]int, len(order))
		halves := [2]set{newSet(len(order)), newSet(len(order))}
		for _, room := range order {
			if parent[room] >= 0 {
				colour[room] = 1 - colour[parent[room]]
			}
			if g.start.has(room) {
				halves[colour[room]].add(room)
			}
		}
		for _, first := range halves {
			if s := g.sweepAlong(order, first, searchers); s != nil && (best == nil || len(s) < len(best)) {
				best = s
			}
		}
	}
	return best
}

// sweepAlong searches the earliest rooms of the order in which the quarry may
// be. When the quarry is caught, all heroes still free become the next.
func (g *ground) sweepAlong(order []int, quarry set, searchers int) Schedule {
	var s Schedule
	smallest, lastGain := len(order)+1, 0
	for possible := g.start; possible.size() > 0; {
		if quarry.size() == 0 {
			quarry, smallest = possible, len(order)+1
		}
		if size := quarry.size(); size < smallest {
			smallest, lastGain = size, len(s)
		}
		const patience = 64 // rounds in which the quarry has no fewer rooms
		if len(s) > lastGain+patience || !g.running(searchers, len(s)+1) {
			return nil
		}
		searched := []int{}
		for _, room := range order {
			if quarry.has(room) && len(searched) < searchers {
				searched = append(searched, room)
			}
		}
		slices.Sort(searched)
		s = append(s, searched)
		possible, quarry = g.afterRound(possible, searched), g.afterRound(quarry, searched)
	}
	return s
}

// guess searches with only the few smallest sets of each round, until the
// meter reaches a mark. It returns nil if that finds no schedule.
func (g *ground) guess(searchers int, until int64) Schedule {
	s := &search{ground: g, searchers: searchers, beam: 16, until: until}
	schedule, _ := s.run()
	return schedule
}
