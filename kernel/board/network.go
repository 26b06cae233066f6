package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

// A Map is the picture of a network, with routes and failures on it. It also
// saves what it marks as CSV or GeoJSON. Nodes without coordinates are laid out
// for it, and a large network is cropped to the routes.
type Map struct {
	Title    string
	Subtitle string
	Width    float64 // in pixels; 0 fits a page
	Whole    bool    // never crop

	problem        network.Problem
	usual, detours []network.Route
	marks          []mapMark

	placed sync.Once // the layout waits until it is needed
	places []network.Point
	mapped bool // they are the file's own
}

// A markRole says why an element is marked. It is a column of the exports.
type markRole string

const (
	roleFailed    markRole = "failed"
	roleProtected markRole = "protected"
	roleVital     markRole = "vital"

	// These are exported, but not drawn.
	roleCut      markRole = "cut"
	roleLifeline markRole = "lifeline"
	roleCurve    markRole = "curve"
)

type mapMark struct {
	role    markRole
	element int             // or noElement
	number  float64         // a rank, or the budget of a point on a curve
	length  *network.Length // of the trips with it, if that is known
}

const noElement = -1

func (m *Map) mark(role markRole, length *network.Length, elements ...int) {
	for i, e := range elements {
		m.marks = append(m.marks, mapMark{role, e, float64(i + 1), length})
	}
}

// NetworkMap returns the picture of a bare network.
func NetworkMap(n *network.Network) *Map {
	return &Map{Subtitle: n.String(), problem: network.Problem{Network: n}}
}

// TripMap returns the picture of a problem's routes with nothing failed.
func TripMap(p network.Problem) (*Map, error) {
	travel, err := p.Travel()
	if err != nil {
		return nil, err
	}
	m := &Map{Title: fmt.Sprintf("%s: %s", tripsName(p), amount(p, travel.Length)), Subtitle: p.Network.String(), problem: p, usual: travel.Routes}
	m.mark(roleProtected, nil, p.Protected...)
	return m, nil
}

// DamageMap shows the routes before and after, and the failures.
func DamageMap(d interdict.Damage) *Map {
	m := &Map{Title: DamageSummary(d), Subtitle: CutSummary(d.Problem, d.Cut), problem: d.Problem, usual: d.Usual, detours: d.Detours}
	m.mark(roleFailed, &d.Length, d.Failed...)
	m.mark(roleProtected, nil, d.Problem.Protected...)
	m.mark(roleCut, nil, d.Cut.Elements...)
	return m
}

// CurveMap is the [DamageMap] of a curve's last budget. Its exports hold the
// failures of every budget. The curve must not be empty.
func CurveMap(c interdict.DamageCurve) *Map {
	m := DamageMap(c[len(c)-1])
	for _, d := range c {
		failed := d.Failed
		if len(failed) == 0 {
			failed = []int{noElement}
		}
		for _, e := range failed {
			m.marks = append(m.marks, mapMark{roleCurve, e, d.Budget, &d.Length})
		}
	}
	return m
}

// RankingMap numbers the most vital elements along the routes.
func RankingMap(r interdict.Ranking) *Map {
	p := r.Problem
	m := &Map{
		Title:    fmt.Sprintf("The most vital %ss · %s: %s", p.Noun(), tripsName(p), amount(p, r.Before)),
		Subtitle: CutSummary(p, r.Cut), problem: p, usual: r.Usual,
	}
	for i, rank := range r.Ranks {
		m.marks = append(m.marks, mapMark{roleVital, rank.Element, float64(i + 1), &rank.Length})
	}
	m.mark(roleCut, nil, r.Cut.Elements...)
	m.mark(roleLifeline, nil, r.Lifelines...)
	if len(r.Lifelines) > 1 {
		m.Subtitle = fmt.Sprintf("%s would each cut a trip off alone: %s", figure.Count(len(r.Lifelines), p.Noun()), fewLabels(p, r.Lifelines))
	}
	return m
}

// ForcingMap shows the cheapest failures that force a length.
func ForcingMap(f interdict.Forcing) *Map {
	m, p := DamageMap(f.Damage), f.Damage.Problem
	switch target := amount(p, f.Target); {
	case f.Reached && f.Status == interdict.Optimal:
		m.Title = fmt.Sprintf("%s; nothing less forces %s (proven)", change(f.Damage), target)
	case f.Reached:
		m.Title = fmt.Sprintf("%s; cheapest so far to force %s (%s)", change(f.Damage), target, f.Stopped)
	case f.Status == interdict.Optimal:
		m.Title = fmt.Sprintf("No failures force %s (proven)", target)
	default:
		m.Title = fmt.Sprintf("No failures within a budget of %v force %s (%s)", network.Length(f.TooLittle), target, f.Stopped)
	}
	return m
}

// HardeningMap shows what to protect, and the worst failures that remain.
func HardeningMap(h interdict.Hardening) *Map {
	m, p := DamageMap(h.Hardened), h.Hardened.Problem
	worst := func(l network.Length) string {
		if !l.Finite() {
			return "cut off"
		}
		return amount(p, l)
	}
	m.Title = fmt.Sprintf("%s protected: the worst case goes from %s to %s, %s",
		figure.Count(len(h.Protected), p.Noun()), worst(h.Exposed.Length), worst(h.Hardened.Length), proofWord(h.Status, h.Stopped))
	return m
}

// ScheduleMap shows the chosen works and the detours round them.
func ScheduleMap(s interdict.Schedule) *Map {
	m := DamageMap(s.Damage)
	m.Title = fmt.Sprintf("The %s of least delay: from %s to %s, %s", figure.Count(len(s.Chosen), "job"),
		lengthText(s.Damage.Before), amount(s.Damage.Problem, s.Damage.Length), proofWord(s.Status, s.Stopped))
	return m
}

func proofWord(status interdict.Status, stopped interdict.Stop) string {
	if status == interdict.Optimal {
		return "proven optimal"
	}
	return fmt.Sprintf("best so far (%s)", stopped)
}

// DamageSummary says in one line what failures do and what is proven of them.
func DamageSummary(d interdict.Damage) string {
	switch {
	case d.Status == interdict.Optimal && d.Budget == math.MaxFloat64:
		return change(d) + ", proven the worst for any budget"
	case d.Status == interdict.Optimal && d.Budget != float64(len(d.Failed)):
		return fmt.Sprintf("%s, proven the worst for a budget of %v", change(d), network.Length(d.Budget))
	case d.Status == interdict.Optimal:
		return change(d) + ", proven the worst"
	case d.Stopped != "":
		return fmt.Sprintf("%s, worst so far (%s); none exceeds %s", change(d), d.Stopped, lengthText(d.Bound))
	}
	return change(d)
}

func change(d interdict.Damage) string {
	p, verb := d.Problem, " closed"
	if p.Failure == network.DelayLinks {
		verb = " delayed"
	}
	switch failed := figure.Count(len(d.Failed), p.Noun()) + verb; {
	case len(d.Failed) == 0:
		return "Nothing" + verb + ": " + amount(p, d.Length)
	case !d.Length.Finite():
		return failed + ": a trip is cut off"
	default:
		return fmt.Sprintf("%s: from %s to %s", failed, lengthText(d.Before), amount(p, d.Length))
	}
}

// CutSummary says how few closures would cut a trip off, and which.
func CutSummary(p network.Problem, cut network.Cut) string {
	if len(cut.Elements) == 0 {
		return "No closures can cut a trip off: each has a route that cannot fail"
	}
	how, trip := figure.Count(len(cut.Elements), p.Noun()), "the trip"
	if cut.Cost != float64(len(cut.Elements)) {
		how += fmt.Sprintf(" at a cost of %v", network.Length(cut.Cost))
	}
	if len(p.Trips) > 1 {
		trip = "the trip from " + tripName(p, p.Trips[cut.Trip])
	}
	return fmt.Sprintf("Closing %s would cut off %s: %s", how, trip, fewLabels(p, cut.Elements))
}

func fewLabels(p network.Problem, elements []int) string {
	const few = 6
	var labels []string
	for _, e := range elements[:min(len(elements), few)] {
		labels = append(labels, p.Label(e))
	}
	if len(elements) > few {
		labels = append(labels, "…")
	}
	return strings.Join(labels, ", ")
}

func tripName(p network.Problem, t network.Trip) string {
	return network.Printable(p.Network.Nodes[t.From].Label() + " to " + p.Network.Nodes[t.To].Label())
}

func tripsName(p network.Problem) string {
	if len(p.Trips) == 1 {
		return tripName(p, p.Trips[0])
	}
	return figure.Count(len(p.Trips), "trip")
}

func lengthText(l network.Length) string {
	if l.Finite() && float64(l) == math.Trunc(float64(l)) {
		return figure.Number(float64(l))
	}
	return l.String()
}

// amount writes a length with its unit, if the weight's name is one.
func amount(p network.Problem, l network.Length) string {
	text := lengthText(l)
	if unit := strings.ToLower(p.Network.Weight); slices.Contains([]string{network.Hops, "seconds", "minutes", "hours", "km", "miles", "metres", "meters"}, unit) {
		text += " " + unit
	}
	if len(p.Trips) > 1 {
		text += " in all"
	}
	return text
}

// Alt describes the map in words.
func (m *Map) Alt() string {
	sentences := slices.DeleteFunc([]string{m.Title, m.Subtitle}, func(s string) bool { return s == "" })
	sentences = append(sentences, "A map of "+figure.Count(len(m.problem.Network.Nodes), "node"))
	for _, mark := range m.drawnMarks() {
		sentences = append(sentences, fmt.Sprintf("%s %v: %s", mark.role, mark.number, m.problem.Label(mark.element)))
	}
	return strings.Join(sentences, ". ") + "."
}

func (m *Map) drawnMarks() []mapMark {
	const mostRanks = 10
	return slices.DeleteFunc(slices.Clone(m.marks), func(k mapMark) bool {
		return k.role == roleCut || k.role == roleLifeline || k.role == roleCurve || k.role == roleVital && k.number > mostRanks
	})
}

// drawnTrips picks the trips that lose most, and then the heaviest.
func (m *Map) drawnTrips() []int {
	const most = 12
	trips := upTo(len(m.usual))
	loss := func(i int) float64 {
		if m.detours == nil {
			return 0
		}
		return m.problem.Trips[i].Weight * float64(m.detours[i].Length-m.usual[i].Length)
	}
	slices.SortStableFunc(trips, func(a, b int) int {
		return cmp.Or(cmp.Compare(loss(b), loss(a)), cmp.Compare(m.problem.Trips[b].Weight, m.problem.Trips[a].Weight))
	})
	return trips[:min(len(trips), most)]
}
