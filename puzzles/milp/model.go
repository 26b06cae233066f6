package milp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Model is a mixed-integer linear program that maximises a length.
type Model struct {
	notes     []string // comments at the head of a file; any text is safe
	variables []variable
	rows      []row
	objective []term
	names     map[string]int // how often each name was asked for
	families  map[string]Family

	maze  *maze.Maze // nil unless it is the model of one
	walls map[maze.Pos]column
}

// A column is the number of a variable.
type column int

type variable struct {
	label
	low, high float64 // may be infinite
	integer   bool
}

// A term is a coefficient times a variable.
type term struct {
	times float64
	of    column
}

// A sense relates a row's sum to its limit. The values are those of MPS.
type sense byte

const (
	atMost  sense = 'L'
	exactly sense = 'E'
	atLeast sense = 'G'
)

type row struct {
	label
	terms []term // each variable at most once, none with a zero coefficient
	sense sense
	limit float64
}

// A label names a variable or a row.
type label struct {
	kind     string
	name     string // unique, and legal in every reader
	original string // what was asked for, if that was not
}

// maxName leaves room for a suffix within the 100 characters that CBC reads.
const maxName = 64

// label makes a legal name of a kind (our own word, such as "price") and parts
// (any text, such as a user's name for a node).
func (m *Model) label(kind string, parts ...string) label {
	asked := strings.Join(append([]string{kind}, parts...), "_")
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, asked)
	name = name[:min(len(name), maxName)]
	if m.names == nil {
		m.names = map[string]int{objectiveName: 1}
	}
	// No name has a dot of its own, so a numbered one is new.
	if m.names[name]++; m.names[name] > 1 {
		name += "." + strconv.Itoa(m.names[name])
	}
	if name == asked {
		return label{kind: kind, name: name}
	}
	return label{kind, name, strings.Join(append([]string{kind}, parts...), " ")}
}

func (m *Model) add(v variable) column {
	m.variables = append(m.variables, v)
	return column(len(m.variables) - 1)
}

func (m *Model) continuous(l label, low, high float64) column {
	return m.add(variable{l, low, high, false})
}

func (m *Model) integer(l label, low, high float64) column {
	return m.add(variable{l, low, high, true})
}

// require adds a row. A variable may appear in several terms. A row that is
// left with no terms is dropped if it holds, so it must hold.
func (m *Model) require(l label, s sense, limit float64, terms ...term) {
	if terms = gather(terms); len(terms) > 0 {
		m.rows = append(m.rows, row{l, terms, s, limit})
	} else if s != atLeast && limit < 0 || s != atMost && limit > 0 {
		panic("milp: the empty row " + l.name + " cannot hold")
	}
}

func (m *Model) maximise(terms ...term) { m.objective = gather(terms) }

// gather adds up the terms of each variable, in order of first appearance.
func gather(terms []term) []term {
	sum := make([]term, 0, len(terms))
	at := map[column]int{}
	for _, t := range terms {
		if i, seen := at[t.of]; seen {
			sum[i].times += t.times
		} else {
			at[t.of] = len(sum)
			sum = append(sum, t)
		}
	}
	return slices.DeleteFunc(sum, func(t term) bool { return t.times == 0 })
}

// Size counts a model's variables, those of them that are whole numbers, and its constraints.
func (m *Model) Size() (variables, integers, constraints int) {
	for _, v := range m.variables {
		if v.integer {
			integers++
		}
	}
	return len(m.variables), integers, len(m.rows)
}

func (m *Model) String() string {
	variables, integers, constraints := m.Size()
	return fmt.Sprintf("%d variables (%d integer) and %d constraints", variables, integers, constraints)
}
