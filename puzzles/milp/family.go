package milp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Family is the constraints of a model that share one formula.
type Family struct {
	Name    string `json:"name"` // with which each row's name begins
	Formula string `json:"formula"`
	Meaning string `json:"meaning"`
	Rows    int    `json:"rows"`
	Example string `json:"example"` // one of the rows; a long one is cut
}

// explain gives the mathematics of the rows of one kind.
func (m *Model) explain(kind, formula, meaning string) {
	if m.families == nil {
		m.families = map[string]Family{}
	}
	m.families[kind] = Family{Formula: formula, Meaning: meaning}
}

// Notes says what the model is about and what its variables mean.
func (m *Model) Notes() []string { return slices.Clone(m.notes) }

// Families lists the model's constraints, kind by kind.
func (m *Model) Families() []Family {
	var kinds []string
	rows := map[string][]int{}
	for i, r := range m.rows {
		if rows[r.kind] == nil {
			kinds = append(kinds, r.kind)
		}
		rows[r.kind] = append(rows[r.kind], i)
	}
	families := make([]Family, len(kinds))
	for i, kind := range kinds {
		f := m.families[kind]
		f.Name, f.Rows = kind, len(rows[kind])
		f.Example = m.rowText(m.rows[rows[kind][f.Rows/2]])
		families[i] = f
	}
	return families
}

func (m *Model) rowText(r row) string {
	const most = 3
	text := ""
	for i, t := range r.terms {
		if len(r.terms) <= most+1 || i < most-1 || i == len(r.terms)-1 {
			text += m.termText(t, i == 0)
		} else if i == most-1 {
			text += " + …"
		}
	}
	text += map[sense]string{atMost: " ≤ ", exactly: " = ", atLeast: " ≥ "}[r.sense] + number(r.limit)
	return strings.ReplaceAll(text[1:], "-", "−")
}

// Without returns the model with a [Family] left out, to see what it is for.
func (m *Model) Without(family string) (*Model, error) {
	less := *m
	less.rows = slices.DeleteFunc(slices.Clone(m.rows), func(r row) bool { return r.kind == family })
	if len(less.rows) == len(m.rows) {
		kinds := map[string]bool{}
		for _, r := range m.rows {
			kinds[r.kind] = true
		}
		return nil, fmt.Errorf("the model has no constraints called %q, only %s", family, strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
	}
	less.notes = append(m.Notes(), "The "+family+" constraints are left out.")
	return &less, nil
}
