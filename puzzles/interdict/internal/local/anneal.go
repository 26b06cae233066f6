package local

import "math"

// A climate says how readily a plan changes for the worse. Both heat and price
// are shares of the plan's worth, so they suit mazes of any size.
type climate struct {
	heat  float64 // a loss of this much is accepted about one time in three
	price float64 // of borrowing as many walls again as the budget, at the first wall's rate
}

// worth is what a walk's length counts for. On a large board, a few walls add
// little to a long walk, and it is only the gain that tells plans apart.
func (s *mason) worth(length int) float64 { return float64(max(length-s.given, 1)) }

// rent returns what so many walls cost. Those under the budget earn a little,
// which clears away the walls that do nothing.
func (s *mason) rent(walls int, c climate) float64 {
	over := float64(walls-s.budget) / float64(s.budget)
	if over <= 0 {
		return over * 0.1
	}
	return over * (c.price + 3*over)
}

// merit ranks the plan that stands among others in the same climate.
func (s *mason) merit(c climate) float64 {
	return math.Log(s.worth(s.length)) - s.rent(len(s.walls), c)
}

// anneal makes moves in one climate.
func (s *mason) anneal(c climate, trials int64) {
	for end := s.trials + trials; s.trials < end && !s.over(); s.undo(0) {
		m, walls := deck[s.roll(len(deck))], len(s.walls)
		if len(s.walls) == 0 {
			m = build
		}
		if m == build && walls >= s.budget && math.IsInf(c.price, 1) {
			m = jump
		}
		if !s.make(m) {
			if len(s.route) == 0 {
				s.trials++ // or a maze with nowhere to build would never be done
			}
			continue
		}
		length := s.try()
		if length == 0 {
			continue
		}
		if length < s.length || len(s.walls) != walls {
			bar := c.heat*math.Log(s.chance()) + s.rent(len(s.walls), c) - s.rent(walls, c)
			if s.worth(length) < s.worth(s.length)*math.Exp(bar) {
				continue
			}
		}
		// Tracing costs as much as a trial, and a wall that idles about seldom bends the route.
		if length == s.length && (m == lift || m == slide || m == hop) && s.roll(8) > 0 {
			s.settle(length)
		} else {
			s.keep(length)
		}
	}
}
