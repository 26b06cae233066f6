package local

import (
	"context"
	"math"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// search is one thread's work: rounds of annealing, each much longer than the
// last, so that there is a fair plan soon and most of the time goes to one round.
func search(ctx context.Context, m *maze.Maze, c *Config, best *record, thread int) {
	s := newMason(ctx, m, c, best, thread)
	defer s.count()
	if s.budget == 0 || s.over() {
		return
	}
	s.given = max(s.try()-3*s.budget, 0)
	if !s.load(c.Start) {
		return
	}
	for trials := 300.0; !s.over(); trials = min(5*trials, 2e7) {
		if left := s.left(); left < 8*trials {
			trials = max(left, 16)
		}
		if trials < 400*s.size()/8 {
			s.round(best.plan(), trials, 0.3)
			continue
		}
		s.round(nil, (1-0.1)*trials, 1)
		s.round(best.plan(), min(0.1*trials, s.left()), 0.7)
	}
}

// size estimates how many walls a good plan has.
func (s *mason) size() float64 { return min(float64(s.budget), 0.4*float64(s.floor)+1) }

// A member is one plan of a population.
type member struct {
	walls []int32
	merit float64
}

// round cools a population that starts as copies of one plan.
func (s *mason) round(start []int32, trials, warmth float64) {
	end := float64(s.trials) + trials
	afford := trials / (400 * s.size())
	members := make([]member, max(1, int(math.Pow(afford, 0.8)*2)))
	for i := range members {
		members[i].walls = start
	}
	stages := int(min(max(trials/50, 2), 30))
	hot := 0.135 / math.Sqrt(s.size())
	cold := min(hot*0.2, 0.25*float64(s.walker.Legs())/s.worth(int(s.best.length.Load())))
	cooling := math.Pow(cold/hot, warmth/float64(stages-1))
	c := climate{heat: cold / math.Pow(cooling, float64(stages-1))}
	for stage := range stages {
		if c.price = 0.4 + 2*math.Pow(float64(stage)/float64(stages-1), 4); len(members) == 1 {
			c.price = math.Inf(1)
		}
		each := min(end-float64(s.trials), s.left()) / float64((stages-stage)*len(members))
		for i := range members {
			if !s.load(members[i].walls) {
				return
			}
			s.anneal(c, int64(each))
			members[i] = member{slices.Clone(s.walls), s.merit(c)}
		}
		members = s.resample(members, 1*(1/cooling-1)/c.heat)
		c.heat *= cooling
	}
}

// resample returns as many members again, each copied in proportion to
// exp(pressure × merit).
func (s *mason) resample(members []member, pressure float64) []member {
	top, sum := math.Inf(-1), 0.0
	for _, m := range members {
		top = max(top, m.merit)
	}
	for _, m := range members {
		sum += math.Exp(pressure * (m.merit - top))
	}
	next := make([]member, 0, len(members))
	due := 0.001 + 0.998*s.chance() // clear of both ends, so that rounding cannot change the count
	for _, m := range members {
		for due += math.Exp(pressure*(m.merit-top)) / sum * float64(len(members)); due >= 1; due-- {
			next = append(next, m)
		}
	}
	return next
}
