package grundy

import (
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/limit"
)

// A Stop is why a search ended early. It is empty for one that finished.
type Stop string

// Whatever was found before a stop is still exact.
const (
	OutOfTime   Stop = limit.OutOfTime
	OutOfWork   Stop = limit.OutOfWork
	OutOfMemory Stop = limit.OutOfMemory
	TooLarge    Stop = "size limit"
	Interrupted Stop = limit.Interrupted
)

// An Option adjusts a search.
type Option func(*settings)

type settings struct{ limit.Limits }

// TimeLimit ends a search after d. Zero, the default, is no limit.
func TimeLimit(d time.Duration) Option { return func(s *settings) { s.Time = d } }

// WorkLimit ends a search once it has looked at about n moves. Unlike a time
// limit, it gives the same answer in every run. Zero is no limit. The default
// is 20 million for a [Game] and for [Position.Reachable], and 200 million for
// a [Solver]. [Heaps] takes no notice of it.
func WorkLimit(n int64) Option { return func(s *settings) { s.Work = n } }

// Threads sets how many cores [Heaps] and [RandomMazes] use. Zero, the
// default, is all of them.
func Threads(n int) Option { return func(s *settings) { s.Threads = n } }

const (
	gameWork   = 20_000_000
	solverWork = 200_000_000
)

func newSettings(work int64, options []Option) (settings, error) {
	s := settings{limit.Limits{Work: work}}
	for _, set := range options {
		set(&s)
	}
	err := s.Check()
	return s, err
}
