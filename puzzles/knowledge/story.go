package knowledge

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Story is a puzzle as plain text and numbers, for pictures and for JSON.
type Story struct {
	Title         string   `json:"title,omitempty"`
	Worlds        []string `json:"worlds"`
	Announcements []string `json:"announcements"`
	Counts        []int    `json:"counts"` // as from [Puzzle.Counts]
	// StruckBy gives for each world the announcement, from 1, that struck it
	// out, or 0 if it is left.
	StruckBy []int  `json:"struck_by"`
	Views    []View `json:"views"` // up to two, to arrange the worlds by
}

// A View sorts the worlds by what one agent sees.
type View struct {
	Agent  string   `json:"agent"`
	Sights []string `json:"sights"` // each thing that the agent may see
	Of     []int    `json:"of"`     // for each world, its place in Sights
}

// Titled returns the puzzle under a title.
func (p *Puzzle[W]) Titled(title string) *Puzzle[W] {
	titled := *p
	titled.title = title
	return &titled
}

// ArrangedBy returns the puzzle to be drawn with a row for each thing that one
// agent may see and, if they fit, a column for each that a second may see. By
// default these are the agents of the announcements, if there are one or two.
func (p *Puzzle[W]) ArrangedBy(agents ...Agent[W]) *Puzzle[W] {
	arranged := *p
	agents = slices.DeleteFunc(slices.Clone(agents), func(a Agent[W]) bool { return a.sight == nil })
	arranged.layout = agents[:min(2, len(agents))]
	return &arranged
}

func (p *Puzzle[W]) arrangement() []Agent[W] {
	if len(p.layout) > 0 {
		return p.layout
	}
	var agents []Agent[W]
	for _, c := range p.said {
		if !c.empty() {
			agents = distinct(append(agents, c.agents...))
		}
	}
	if len(agents) > 2 {
		return nil
	}
	return agents
}

// Story returns the puzzle's course so far.
func (p *Puzzle[W]) Story() Story {
	s := Story{
		Title: p.title, Counts: p.Counts(), Announcements: []string{}, Views: []View{},
		Worlds: make([]string, len(p.worlds)), StruckBy: make([]int, len(p.worlds)),
	}
	for i, w := range p.worlds {
		s.Worlds[i] = fmt.Sprint(w)
	}
	for i, c := range p.said {
		s.Announcements = append(s.Announcements, c.String())
		for world := range p.left[i].less(p.left[i+1]).all {
			s.StruckBy[world] = i + 1
		}
	}
	for _, a := range p.arrangement() {
		s.Views = append(s.Views, p.view(a))
	}
	return s
}

func (p *Puzzle[W]) view(a Agent[W]) View {
	classes := a.divide(p.worlds)
	example := slices.Repeat([]int{-1}, classes.classes)
	for world, class := range classes.of {
		example[class] = world
	}
	v := View{Agent: a.name, Of: make([]int, len(p.worlds))}
	place := make([]int, classes.classes)
	for class, world := range example {
		if world >= 0 {
			place[class] = len(v.Sights)
			v.Sights = append(v.Sights, a.describe(p.worlds[world]))
		}
	}
	for world, class := range classes.of {
		v.Of[world] = place[class]
	}
	return v
}

// MarshalJSON writes the puzzle's [Story].
func (p *Puzzle[W]) MarshalJSON() ([]byte, error) { return json.Marshal(p.Story()) }
