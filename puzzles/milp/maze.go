package milp

import (
	"fmt"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Maze returns the program whose optimum is the longest walk that at most
// budget walls can force. The budget may be [maze.Unlimited]. Teleports, and
// checkpoints of several tiles, are refused with [ErrInexpressible].
func Maze(m *maze.Maze, budget int) (*Model, error) {
	p, err := newProblem(m, budget)
	if err != nil {
		return nil, err
	}
	return p.model(p.most), nil
}

// A problem is a maze and a budget, with what is known before any solving.
type problem struct {
	maze         *maze.Maze
	budget       int
	legs         []measuredLeg
	before, most int // the length with no walls, and one that no plan passes
	stride       int // every gain is a multiple of it
}

// A measuredLeg is a leg with its distances in the maze without walls.
type measuredLeg struct {
	leg
	fromStart, toGoal []int
	before, most      int
}

func newProblem(m *maze.Maze, budget int) (*problem, error) {
	if budget < 0 {
		return nil, fmt.Errorf("the budget cannot be negative (%d)", budget)
	}
	all, err := legs(m)
	if err != nil {
		return nil, err
	}
	p := &problem{maze: m, budget: min(budget, len(m.Find(maze.Tile{Kind: maze.Floor}))), stride: 2}
	for _, bare := range all {
		l := measuredLeg{leg: bare, fromStart: reach(bare.after, bare.starts, nil), toGoal: reach(bare.before, bare.goals, nil)}
		l.before, l.most = l.fromStart[l.nearestGoal(l.fromStart)], l.longest(m, p.budget)
		if l.evenGains() {
			l.most -= (l.most - l.before) % 2
		} else {
			p.stride = 1
		}
		p.legs, p.before, p.most = append(p.legs, l), p.before+l.before, p.most+l.most
	}
	return p, nil
}

// model returns the program that values each legal plan at its length, or at
// the ceiling if that is less. The lower the ceiling, the smaller each M.
func (p *problem) model(ceiling int) *Model {
	m := &Model{maze: p.maze, walls: map[maze.Pos]column{}}
	p.describe(m, ceiling)
	var walls []term
	for _, l := range p.legs {
		for v, s := range l.spots {
			if _, known := m.walls[s.Pos]; !known && l.usable(v) && p.maze.At(s.Pos).Kind == maze.Floor {
				m.walls[s.Pos] = m.integer(m.label("wall", s.String()), 0, 1)
				walls = append(walls, term{1, m.walls[s.Pos]})
			}
		}
	}
	gaps := make([]term, len(p.legs))
	for i, l := range p.legs {
		gaps[i] = term{1, p.writer(m, i).prices(min(l.most, l.before+ceiling-p.before))}
	}
	m.maximise(gaps...)
	m.require(m.label("budget"), atMost, float64(p.budget), walls...)
	for i := range p.legs {
		p.writer(m, i).flow()
	}
	gain := m.integer(m.label("gain"), 0, float64((ceiling-p.before)/p.stride))
	m.require(m.label("whole"), exactly, float64(p.before), append(gaps, term{-float64(p.stride), gain})...)
	return m
}

func (p *problem) describe(m *Model, ceiling int) {
	if name := p.maze.Name(); name != "" {
		m.notes = append(m.notes, "Maze: "+name)
	}
	m.notes = append(m.notes,
		fmt.Sprintf("Maximise the price of the goal, with a budget of %d. It lies between %d and %d.", p.budget, p.before, ceiling),
		"wall_R_C is 1 for a wall at row R, column C. price_R_C is that tile's price; at the start it is 0.",
		"flow_R_C_D is the flow out of that tile towards D: n, e, s or w.")
	if p.maze.Has(maze.Ice) {
		m.notes = append(m.notes, "Ice has a price for each heading, named by a letter after the column.")
	}
	gap := "price(goal)"
	if len(p.legs) > 1 {
		gap = "Σ " + gap
		m.notes = append(m.notes, "Each leg has prices and a flow of its own, and the prices of the goals are added up.")
		for i, l := range p.legs {
			m.notes = append(m.notes, fmt.Sprintf("leg%d: the %v hero, from %v to %v.", i+1, l.hero, l.from, l.to))
		}
	}
	m.explain("step", "price(v) − price(u) ≤ 1 + M(u,v) · wall(u)", "prices rise by at most 1 a step, unless a wall is in the way")
	m.explain("budget", "Σ wall(v) ≤ b", "the keeper's walls")
	m.explain("way", "in(v) − out(v) = 0; in(goal) = 1", "one unit flows from start to goal")
	m.explain("open", "in(v) + wall(v) ≤ 1", "none of it flows through a wall")
	m.explain("whole", fmt.Sprintf("%s = %d + %d · gain", gap, p.before, p.stride), "the gain is a whole number, so a bound can be rounded down")
}

// usable reports whether the spot lies on any walk from a start to a goal.
func (l measuredLeg) usable(v int) bool { return l.fromStart[v] < far && l.toGoal[v] < far }

// steps yields the steps that a shortest route might take: none leaves a goal
// or returns to a start.
func (l measuredLeg) steps(yield func(u, v int) bool) {
	for u, next := range l.after {
		for _, v := range next {
			if l.usable(u) && l.usable(v) && l.toGoal[u] > 0 && l.fromStart[v] > 0 && !yield(u, v) {
				return
			}
		}
	}
}

// A legWriter adds one leg's variables and rows to a model.
type legWriter struct {
	measuredLeg
	m   *Model
	tag []string // tells the legs' names apart
}

func (p *problem) writer(m *Model, i int) legWriter {
	w := legWriter{measuredLeg: p.legs[i], m: m}
	if len(p.legs) > 1 {
		w.tag = []string{"leg" + strconv.Itoa(i+1)}
	}
	return w
}

func (w legWriter) label(kind, place string) label { return w.m.label(kind, append(w.tag, place)...) }

func (w legWriter) stepName(u, v int) string {
	for heading, next := range w.spots[u].Neighbours() {
		if next == w.spots[v].Pos {
			return w.spots[u].String() + "_" + compass[heading:heading+1]
		}
	}
	panic("milp: a step between tiles that do not touch")
}

// prices adds the prices and their rows, and returns the price of the goals.
//
// With d and h the distances from the start and to the goal before any wall, D
// the distance from the start among the walls, and L the leg's length or the
// ceiling, whichever is less, the prices max(d, min(D, L − h)) obey every open
// step and have the gap L. So nothing is lost if a price must lie between d
// and max(d, ceiling − h), and M need only span those ranges.
func (w legWriter) prices(ceiling int) column {
	m := w.m
	goal := m.continuous(w.label("price", "goal"), float64(w.before), float64(ceiling))
	price := make([]column, len(w.spots))
	for v, s := range w.spots {
		low := w.fromStart[v]
		switch {
		case !w.usable(v):
		case w.toGoal[v] == 0:
			price[v] = goal
		case low == 0:
			price[v] = m.continuous(w.label("price", s.String()), 0, 0)
		default:
			price[v] = m.continuous(w.label("price", s.String()), float64(low), float64(max(low, ceiling-w.toGoal[v])))
		}
	}
	for u, v := range w.steps {
		bigM := m.variables[price[v]].high - m.variables[price[u]].low - 1
		if bigM <= 0 {
			continue // the ranges already imply the row
		}
		terms := []term{{1, price[v]}, {-1, price[u]}}
		if wall, ok := m.walls[w.spots[u].Pos]; ok {
			terms = append(terms, term{-bigM, wall})
		}
		m.require(w.label("step", w.stepName(u, v)), atMost, 1, terms...)
	}
	return goal
}

// flow adds one unit of flow from the starts to the goals that avoids the walls.
func (w legWriter) flow() {
	m := w.m
	in, out := make([][]term, len(w.spots)), make([][]term, len(w.spots))
	for u, v := range w.steps {
		flow := m.continuous(w.label("flow", w.stepName(u, v)), 0, 1)
		in[v], out[u] = append(in[v], term{1, flow}), append(out[u], term{-1, flow})
	}
	var arriving []term
	for v, s := range w.spots {
		switch {
		case !w.usable(v) || w.fromStart[v] == 0:
		case w.toGoal[v] == 0:
			arriving = append(arriving, in[v]...)
		default:
			m.require(w.label("way", s.String()), exactly, 0, append(in[v], out[v]...)...)
			if wall, ok := m.walls[s.Pos]; ok {
				m.require(w.label("open", s.String()), atMost, 1, append(in[v], term{1, wall})...)
			}
		}
	}
	m.require(w.label("way", "goal"), exactly, 1, arriving...)
}
