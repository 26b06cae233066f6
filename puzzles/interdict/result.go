package interdict

import (
	"fmt"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/limit"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Status says how much is known of a plan.
type Status string

// A plan is optimal only once the whole search tree is closed.
const (
	Optimal  Status = "optimal"  // proven: no plan within the budget does better
	Feasible Status = "feasible" // legal, and the best found
)

// A Stop is why a search ended short of a proof.
type Stop string

// A search that ran to its end has the empty Stop.
const (
	OutOfTime   Stop = limit.OutOfTime
	OutOfWork   Stop = limit.OutOfWork
	Interrupted Stop = limit.Interrupted
)

// Effort counts the work of a search.
type Effort struct {
	Nodes   int64   `json:"nodes"`   // of the branch-and-bound tree
	Routes  int64   `json:"routes"`  // shortest-way searches made for those nodes
	Trials  int64   `json:"trials"`  // plans scored by the local search
	Seconds float64 `json:"seconds"` // on the clock
}

func (e Effort) since(start Effort) Effort {
	return Effort{e.Nodes - start.Nodes, e.Routes - start.Routes, e.Trials - start.Trials, e.Seconds - start.Seconds}
}

// Progress is the state of a search at one moment.
type Progress struct {
	Seconds float64 `json:"seconds"`
	Budget  int     `json:"budget"` // being solved now: a curve takes them in turn
	Length  float64 `json:"length"` // of the best plan so far
	Bound   float64 `json:"bound"`  // no plan does better
	Nodes   int64   `json:"nodes"`
	Trials  int64   `json:"trials"`
}

// A Result is a plan for a maze, with what is known about it.
type Result struct {
	Maze    *maze.Maze `json:"maze"`
	Budget  int        `json:"budget"`
	Status  Status     `json:"status"`
	Stopped Stop       `json:"stopped,omitempty"`
	Before  int        `json:"before"` // the length with no walls
	Length  int        `json:"length"`
	Bound   int        `json:"bound"` // no plan within the budget is longer
	Walls   []maze.Pos `json:"walls"` // row by row; a search drops those that add nothing
	Route   []maze.Pos `json:"route"` // Maze.Walk(Walls...) gives it leg by leg
	Effort
	History []Progress `json:"history,omitempty"` // each moment at which Length or Bound moved, and the last
}

func (r Result) String() string {
	verdict := "proven optimal"
	if r.Status != Optimal {
		verdict = fmt.Sprintf("not proven; at most %d", r.Bound)
		if r.Stopped != "" {
			verdict += "; " + string(r.Stopped)
		}
	}
	walls := "no walls"
	if len(r.Walls) > 0 {
		walls = "walls at " + maze.FormatWalls(r.Walls)
	}
	return fmt.Sprintf("%d → %d steps with %s (%s)", r.Before, r.Length, walls, verdict)
}

// A Curve holds a plan for each budget: Curve[b] has at most b walls.
type Curve []Result

func (c Curve) String() string {
	lines := make([]string, len(c))
	for i, r := range c {
		lines[i] = fmt.Sprintf("budget %d: %v", r.Budget, r)
	}
	return strings.Join(lines, "\n")
}
