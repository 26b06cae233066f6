package local

import (
	"context"
	"math"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func search(ctx context.Context, m *maze.Maze, c *Config, best *record, thread int) {
	s := newMason(ctx, m, c, best, thread)
	defer s.count()
	length := s.load(c.Start)
	if length == 0 {
		return
	}
	best.offer(length, nil)
	s.keep(length)
	for trials := 200.0; !s.over(); trials *= 1.5 {
		trials := min(trials, s.left())
		hot := 0.03 * min(1, trials/float64(20*len(s.slot)))
		for stage := range 16 {
			s.anneal(hot*math.Pow(0.85, float64(stage)), int64(trials/16)+1)
		}
	}
}

// anneal makes moves at one heat.
func (s *mason) anneal(heat float64, trials int64) {
	for end := s.trials + trials; s.trials < end && !s.over(); {
		least := max(1, int(math.Ceil(float64(s.length)*(1+heat*math.Log(s.chance())))))
		if length := s.move(); length >= least {
			s.keep(length)
		} else {
			s.undo(0)
		}
	}
}

func (s *mason) move() int {
	switch n := s.roll(10); {
	case len(s.walls) > 0 && n < 4:
		wall := s.pick(s.walls)
		s.flip(wall)
		if to, ok := s.beside(wall, int32(s.roll(3)-1), int32(s.roll(3)-1)); ok && !s.walled(to) {
			s.flip(to)
		}
	case len(s.walls) > 0 && n < 7:
		s.flip(s.pick(s.walls))
		s.try()
		if route := s.walker.Planned(); len(route) > 0 {
			s.flip(s.pick(route))
		}
	case len(s.route) > 0:
		if len(s.walls) == s.budget {
			s.flip(s.pick(s.walls))
		}
		s.flip(s.pick(s.route))
	}
	return s.try()
}
