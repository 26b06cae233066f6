package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Game is any impartial game, given by its moves. It remembers each value
// that it finds, and is for one goroutine at a time.
type Game[P comparable] struct {
	Name string

	moves   func(P) []P
	options []Option
	values  map[P]Value
}

// NewGame returns the game in which moves lists the positions one move away
// from a position. Equal positions must get the same moves, and play must end.
// The limits hold for each call.
func NewGame[P comparable](name string, moves func(P) []P, options ...Option) *Game[P] {
	return &Game[P]{Name: name, moves: moves, options: options, values: map[P]Value{}}
}

// A Solution is what is known of one position of a [Game].
type Solution[P any] struct {
	Name     string    `json:"name"` // of the game
	Position P         `json:"position"`
	Value    Value     `json:"value"`
	Winning  []P       `json:"winning_moves"` // the next positions of value 0
	Next     []Step[P] `json:"next"`          // all next positions, as the game lists them
	Stopped  Stop      `json:"stopped,omitempty"`
}

// A Step is a position one move away, with its value.
type Step[P any] struct {
	To    P     `json:"to"`
	Value Value `json:"value"`
}

func (s *Solution[P]) add(to P, v Value) {
	s.Next = append(s.Next, Step[P]{to, v})
	if v == 0 {
		s.Winning = append(s.Winning, to)
	}
}

// Labelled returns the solution with its positions written as text.
func (s Solution[P]) Labelled() Solution[string] {
	text := Solution[string]{Name: s.Name, Position: fmt.Sprint(s.Position), Value: s.Value, Stopped: s.Stopped}
	for _, step := range s.Next {
		text.add(fmt.Sprint(step.To), step.Value)
	}
	return text
}

func (s Solution[P]) String() string {
	text := fmt.Sprintf("%s at %v: %s", s.Name, s.Position, s.Value.verdict(s.Stopped))
	if winning := s.Labelled().Winning; len(winning) > 0 && s.Value != Unknown {
		text += " by moving to " + strings.Join(winning, " or ")
	}
	return text
}

// A LoopError says that play can go on for ever, so that there is no Grundy value.
type LoopError[P any] struct {
	Cycle []P // a move leads from each to the next, and from the last to the first
}

func (e *LoopError[P]) Error() string {
	const shown = 12
	var steps []string
	for i, p := range e.Cycle {
		if i < shown || i == len(e.Cycle)-1 {
			steps = append(steps, fmt.Sprint(p))
		} else if i == shown {
			steps = append(steps, fmt.Sprintf("(%d more)", len(e.Cycle)-shown-1))
		}
	}
	return fmt.Sprintf("the game loops, so it has no Grundy values: %s → %s", strings.Join(steps, " → "), steps[0])
}

// Solve finds the value of a position and of each move from it. If play from
// there can loop, the error is a [*LoopError].
func (g *Game[P]) Solve(ctx context.Context, at P) (Solution[P], error) {
	m, err := g.start(ctx)
	if err == nil {
		_, err = g.explore(at, m)
	}
	if err != nil {
		return Solution[P]{}, err
	}
	s := Solution[P]{Name: g.Name, Position: at, Value: g.known(at), Stopped: m.stopped}
	for _, next := range g.moves(at) {
		s.add(next, g.known(next))
	}
	return s, nil
}

// Distribution counts the values of the given positions.
func (g *Game[P]) Distribution(ctx context.Context, positions ...P) (Distribution, error) {
	m, err := g.start(ctx)
	if err != nil {
		return Distribution{}, err
	}
	d := Distribution{Name: g.Name, Of: "positions"}
	for _, at := range positions {
		if _, err := g.explore(at, m); err != nil {
			return Distribution{}, err
		}
		d.Add(g.known(at))
	}
	d.Stopped = m.stopped
	return d, nil
}

// Reachable counts the values of a position and of all that play can reach
// from it. After a stop, those met but not valued are counted as unknown, and
// there may be many more that were not met.
func (g *Game[P]) Reachable(ctx context.Context, from P) (Distribution, error) {
	fresh := NewGame(g.Name, g.moves, g.options...)
	m, err := fresh.start(ctx)
	if err != nil {
		return Distribution{}, err
	}
	path, err := fresh.explore(from, m)
	if err != nil {
		return Distribution{}, err
	}
	for _, v := range path {
		for _, at := range v.next {
			fresh.values[at] = fresh.known(at)
		}
	}
	fresh.values[from] = fresh.known(from)
	d := Distribution{Name: g.Name, Of: "positions", Stopped: m.stopped}
	if m.stopped != "" {
		d.Of = "positions met"
	}
	for _, v := range fresh.values {
		d.Add(v)
	}
	return d, nil
}

func (g *Game[P]) start(ctx context.Context) (*meter, error) {
	if g == nil || g.moves == nil {
		return nil, errors.New("the game has no moves function: make it with NewGame")
	}
	set, err := newSettings(gameWork, g.options)
	return newMeter(ctx, set), err
}

func (g *Game[P]) known(at P) Value {
	if v, ok := g.values[at]; ok {
		return v
	}
	return Unknown
}

// A visit is a position on the path of the search.
type visit[P any] struct {
	at    P
	next  []P
	first int // where the values of next begin, on the stack of values
}

// explore values all that a position reaches, depth first, and returns the
// path on which a stop found it. It keeps its own stack, so depth costs only memory.
func (g *Game[P]) explore(from P, m *meter) (path []visit[P], _ error) {
	const positionWork = 4 // so that the work limit bounds memory too
	// A position on the path has the value Unknown, until it has a real one.
	defer func() {
		for _, v := range path {
			delete(g.values, v.at)
		}
	}()
	var values []Value
	for at := from; ; {
		switch v, seen := g.values[at]; {
		case !seen && at != at: // a NaN would never be found again
			return path, fmt.Errorf("the position %v is not equal to itself", at)
		case !seen:
			if m.stopped != "" {
				return path, nil
			}
			next := slices.Clone(g.moves(at)) // the game may use its slice again
			if !m.spend(len(next) + positionWork) {
				return path, nil
			}
			g.values[at] = Unknown
			path = append(path, visit[P]{at, next, len(values)})
		case v == Unknown:
			loop := new(LoopError[P])
			for _, v := range path[slices.IndexFunc(path, func(v visit[P]) bool { return v.at == at }):] {
				loop.Cycle = append(loop.Cycle, v.at)
			}
			return path, loop
		default:
			values = append(values, v)
		}
		for ; len(path) > 0; path = path[:len(path)-1] {
			top := path[len(path)-1]
			if done := len(values) - top.first; done < len(top.next) {
				at = top.next[done]
				break
			}
			v := Mex(values[top.first:]...)
			g.values[top.at], values = v, append(values[:top.first], v)
		}
		if len(path) == 0 {
			return nil, nil
		}
	}
}
