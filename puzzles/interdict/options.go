package interdict

import (
	"context"
	"io"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/limit"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// An Option adjusts a search.
type Option func(*settings)

type settings struct {
	timeLimit time.Duration
	workLimit int64
	threads   int
	seed      uint64
	start     []maze.Pos
	proof     io.Writer
	progress  func(Progress)
}

// TimeLimit ends the search after d, with the best plan so far. Zero is no limit.
func TimeLimit(d time.Duration) Option { return func(s *settings) { s.timeLimit = d } }

// WorkLimit ends the search after about n nodes and trials together. Unlike a
// time limit, it gives the same answer in every run on one thread. Zero is no limit.
func WorkLimit(n int64) Option { return func(s *settings) { s.workLimit = n } }

// Threads sets how many cores to use. Zero, the default, is all of them.
func Threads(n int) Option { return func(s *settings) { s.threads = n } }

// Seed sets the local search's random numbers.
func Seed(seed uint64) Option { return func(s *settings) { s.seed = seed } }

// StartFrom gives the search a plan to improve on.
func StartFrom(walls ...maze.Pos) Option { return func(s *settings) { s.start = walls } }

// WriteProof streams to w a certificate that package proof can check. It is
// whole only if the result is [Optimal].
func WriteProof(w io.Writer) Option { return func(s *settings) { s.proof = w } }

type progressKey struct{}

// WithProgress returns a context in which every search calls report about ten
// times a second, from one goroutine at a time.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func newSettings(ctx context.Context, options []Option) (settings, error) {
	var s settings
	s.progress, _ = ctx.Value(progressKey{}).(func(Progress))
	for _, set := range options {
		set(&s)
	}
	limits := limit.Limits{Time: s.timeLimit, Work: s.workLimit, Threads: s.threads}
	err := limits.Check()
	s.threads = limits.Threads
	return s, err
}
