package grundy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// An Analysis is what is known of a position on a maze.
type Analysis struct {
	Position *Position `json:"position"`
	Value    Value     `json:"value"`
	Winning  []Move    `json:"winning_moves"`     // row by row; after a stop there may be more
	Parts    []Part    `json:"parts"`             // Value is the XOR of theirs
	Choices  []Choice  `json:"choices"`           // every legal move, row by row
	Stopped  Stop      `json:"stopped,omitempty"` // why something is unknown
	Work     int64     `json:"work"`              // moves looked at
	Seconds  float64   `json:"seconds"`
}

// A Part is a piece of the board that is a game of its own: in the duel a
// block between two choke tiles, both included, and else a connected piece.
type Part struct {
	Tiles []maze.Pos `json:"tiles"`
	Value Value      `json:"value"`
}

// A Choice is a move, with the value of the whole position that it leads to.
type Choice struct {
	Move  Move  `json:"move"`
	Value Value `json:"value"`
}

func (a Analysis) String() string {
	text := a.Value.verdict(a.Stopped)
	if len(a.Winning) > 0 {
		moves := make([]string, len(a.Winning))
		for i, m := range a.Winning {
			moves[i] = strings.ReplaceAll(m.String(), " ", "+")
		}
		text += " by " + strings.Join(moves, " or ")
	}
	if a.Value >= 0 && a.Stopped != "" {
		text += fmt.Sprintf(" (%s: not every move was valued)", a.Stopped)
	}
	return text
}

// Solve finds the value of a position and its winning moves. It leaves the
// value of the other choices unknown, which saves work.
func Solve(ctx context.Context, p *Position, options ...Option) (Analysis, error) {
	return NewSolver(options...).Solve(ctx, p)
}

// Analyse is like [Solve], and also finds the value that each move leads to.
func Analyse(ctx context.Context, p *Position, options ...Option) (Analysis, error) {
	return NewSolver(options...).Analyse(ctx, p)
}

// A Solver keeps what it has learnt, so later positions of a game cost little,
// and a call that met a limit goes further when it is repeated. Its limits
// hold for each call. It is for one goroutine at a time.
type Solver struct {
	options []Option
	search  *search
}

// NewSolver returns a solver that knows nothing yet.
func NewSolver(options ...Option) *Solver { return &Solver{options: options} }

// Solve is [Solve] with the solver's memory.
func (s *Solver) Solve(ctx context.Context, p *Position) (Analysis, error) {
	return s.run(ctx, p, (*search).findWinning)
}

// Analyse is [Analyse] with the solver's memory.
func (s *Solver) Analyse(ctx context.Context, p *Position) (Analysis, error) {
	return s.run(ctx, p, (*search).findWinning, (*search).valueChoices)
}

var errNoPosition = errors.New("there is no position: start one with Duel, Cram or NodeKayles")

// A stage learns more about the choices in one part, given the value of the rest.
type stage func(s *search, part region, rest Value, choices []*Choice)

func (s *Solver) run(ctx context.Context, p *Position, stages ...stage) (Analysis, error) {
	set, err := newSettings(solverWork, s.options)
	if err != nil {
		return Analysis{}, err
	}
	if p == nil || p.maze == nil {
		return Analysis{}, errNoPosition
	}
	if s.search == nil || s.search.game != p.game {
		s.search = newSearch(p.game)
	}
	s.search.meter = newMeter(ctx, set)
	return s.search.analyse(p, stages), nil
}

func (s *search) analyse(p *Position, stages []stage) Analysis {
	a := Analysis{Position: p, Winning: []Move{}, Parts: make([]Part, len(p.parts)), Choices: []Choice{}}
	// Small parts go first, so that a limit leaves the fewest unknown.
	order := make([]int, len(p.parts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(len(p.parts[i].tiles), len(p.parts[j].tiles)) })
	choices := make([][]*Choice, len(p.parts))
	for _, i := range order {
		part := p.parts[i]
		a.Parts[i] = Part{slices.Clone(part.tiles), s.value(s.atlas.shape(s.game, part))}
		a.Value = xor(a.Value, a.Parts[i].Value)
		for _, move := range s.game.moves(part) {
			choices[i] = append(choices[i], &Choice{move, Unknown})
		}
	}
	for _, learn := range stages {
		for _, i := range order {
			if a.Value != Unknown {
				learn(s, p.parts[i], a.Value^a.Parts[i].Value, choices[i])
			}
		}
	}
	for _, c := range slices.Concat(choices...) {
		a.Choices = append(a.Choices, *c)
	}
	slices.SortFunc(a.Choices, func(x, y Choice) int { return compareMoves(x.Move, y.Move) })
	for _, c := range a.Choices {
		if c.Value == 0 {
			a.Winning = append(a.Winning, c.Move)
		}
	}
	a.Stopped, a.Work, a.Seconds = s.stopped, s.work, s.seconds()
	return a
}

func (s *search) findWinning(part region, rest Value, choices []*Choice) {
	if s.value(s.atlas.shape(s.game, part)) == rest {
		return // the whole is 0, and no move keeps a value
	}
	for _, c := range choices {
		if s.spend(1) && s.sumIs(s.leaves(part, c.Move), int(rest)) && s.stopped == "" {
			c.Value = 0
		}
	}
}

func (s *search) valueChoices(part region, rest Value, choices []*Choice) {
	for _, c := range choices {
		if c.Value == Unknown && s.spend(1) {
			c.Value = rest
			for _, left := range s.leaves(part, c.Move) {
				c.Value = xor(c.Value, s.value(left))
			}
		}
	}
}

// leaves returns the shapes that a move leaves of a part, the largest first.
func (s *search) leaves(part region, move Move) []shape {
	shapes := s.shapes(s.game.after(part, move))
	slices.SortFunc(shapes, func(a, b shape) int { return cmp.Compare(s.atlas.size(b), s.atlas.size(a)) })
	return shapes
}
