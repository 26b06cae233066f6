package network

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// endWords are the pairs of words by which files tell a link's two ends apart.
var endWords = [][2]string{
	{"from", "to"}, {"source", "target"}, {"source", "destination"}, {"source", "dest"}, {"source", "sink"},
	{"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"origin", "destination"}, {"origin", "dest"}, {"orig", "dest"},
	{"start", "end"}, {"init", "term"}, {"tail", "head"}, {"von", "nach"},
	{"u", "v"}, {"i", "j"}, {"f", "t"}, {"o", "d"}, {"a", "b"}, {"0", "1"}, {"1", "2"},
}

// isNodeWord reports what may stand beside such a word, as in from_node_id or station1.
func isNodeWord(word string) bool {
	nodes := []string{"", "node", "bus", "station", "stop", "vertex", "junction", "city", "town", "place", "site", "zone", "point", "router", "airport", "n", "v"}
	return slices.ContainsFunc([]string{"", "id", "no", "name", "code"}, func(ending string) bool {
		stem, ok := strings.CutSuffix(word, ending)
		return ok && slices.Contains(nodes, stem)
	})
}

// ends returns the columns of a link's two ends, or -1.
func (t *table) ends(o Options) (from, to int) {
	from, to = t.usualEnds()
	given := func(name string, usual int) int {
		if name == "" {
			return usual
		}
		if found := t.where(name); len(found) == 1 {
			return found[0]
		}
		return -1
	}
	return given(o.Source, from), given(o.Target, to)
}

func (t *table) usualEnds() (from, to int) {
	for _, words := range endWords {
		for from, k := range t.keys {
			if rest, ok := strings.CutPrefix(k, words[0]); ok && isNodeWord(rest) && !digits(k) {
				if to := slices.Index(t.keys, words[1]+rest); to >= 0 {
					return from, to
				}
			}
			if rest, ok := strings.CutSuffix(k, words[0]); ok && rest != "" && isNodeWord(rest) {
				if to := slices.Index(t.keys, rest+words[1]); to >= 0 {
					return from, to
				}
			}
		}
	}
	return -1, -1
}

const lengthWord = `^(link|edge|road|line)?(weight|length|len|distance|dist|time|traveltime|freeflowtime|fftt|latency|km|miles|hours|minutes|seconds|metres|meters)(in)?(m|km|mi|miles|ft|s|sec|ms|min|mins|minutes|h|hours)?$`

// weight picks the column of lengths. It is nil only if hops were asked for.
func (t *table) weight(o Options, standard string) (*column, error) {
	if strings.EqualFold(o.Weight, Hops) {
		return nil, nil
	}
	if slices.Contains(t.keys, "osmid") && slices.Contains(t.keys, "length") {
		standard = "length" // OSMnx
	}
	if o.Weight != "" || standard != "" {
		return t.named("--weight", o.Weight, standard)
	}
	unclaimed := func(at int) bool {
		return !slices.ContainsFunc(t.picked, func(c *column) bool { return c.at == at })
	}
	isLength := regexp.MustCompile(lengthWord)
	found := t.matching(func(at int) bool { return unclaimed(at) && isLength.MatchString(t.keys[at]) })
	if found == nil {
		found = t.matching(func(at int) bool { return unclaimed(at) && t.keys[at] == "cost" })
	} else if at := slices.Index(t.keys, "cost"); at >= 0 && unclaimed(at) {
		t.notes = append(t.notes, fmt.Sprintf("the column %q is not used (see --cost and --weight)", t.header[at]))
	}
	switch len(found) {
	case 1:
		return t.pick(found[0]), nil
	case 0:
		among := ""
		if others := t.matching(unclaimed); others != nil {
			among = " among " + t.names(others)
		}
		return nil, fmt.Errorf("no column of lengths is recognised%s: name one with --weight COLUMN, or count links with --weight hops", among)
	}
	return nil, fmt.Errorf("the length could be any of the columns %s: choose one with --weight COLUMN", t.names(found))
}

// A linkTable is a table with a link in each row.
type linkTable struct {
	*table
	rules
	from, to, length, delay       *column
	name, shape, directed, twoWay *column
}

// linkTable picks the columns. standard is the key of the format's own weight, if it has one.
func (r *reader) linkTable(t *table, from, to int, standard string) (l *linkTable, err error) {
	if from == to {
		return nil, fmt.Errorf("the column %q cannot be both ends of a link", t.header[from])
	}
	l = &linkTable{table: t, from: t.pick(from), to: t.pick(to)}
	if l.delay, err = t.named("--delay", r.Delay); err != nil {
		return nil, err
	}
	if l.rules, err = r.rules(t, r.Cost); err != nil {
		return nil, err
	}
	l.name = t.usual("name", "label", "street", "road", "uid", "linklabel")
	l.shape, l.directed, l.twoWay = t.usual("geometry", "wkt"), t.usual("directed"), t.usual("twoway", "bidirectional")
	l.length, err = t.weight(r.Options, standard)
	return l, err
}

func (r *reader) addLinks(t *linkTable) error {
	lengths, err := t.required(t.length)
	if err != nil {
		return err
	}
	delays, err := t.amounts(t.delay)
	if err != nil {
		return err
	}
	costs, safe, err := t.apply(t.table)
	if err != nil {
		return err
	}
	if row := slices.IndexFunc(delays, math.IsNaN); row >= 0 && t.delay != nil {
		r.notef("links with no number in the column %q cannot be delayed (the first is on line %d)", t.delay.name, t.lines[row])
	}
	r.Links = make([]Link, len(t.lines))
	for row := range r.Links {
		l := Link{Length: Length(lengths[row]), Cost: costs[row], Safe: safe[row], Shape: lineString(t.shape.text(row))}
		if l.From, err = r.end(t.table, t.from, row); err != nil {
			return err
		}
		if l.To, err = r.end(t.table, t.to, row); err != nil {
			return err
		}
		if name := t.name.text(row); !blank(name) {
			l.Name = strings.Clone(cleanID(name))
		}
		switch delay := delays[row]; {
		case math.IsInf(delay, 1):
			return t.wrong(t.delay, row, "is an infinite delay: to close links, leave out --delay")
		case delay > 0:
			l.Delay = Length(delay)
		}
		directed, err := t.flag(t.directed, row, true)
		if err == nil {
			l.TwoWay, err = t.flag(t.twoWay, row, !directed)
		}
		if err != nil {
			return err
		}
		l.TwoWay = l.TwoWay || r.TwoWay
		r.Links[row] = l
	}
	if r.Network.Weight = Hops; t.length != nil {
		r.Network.Weight = t.length.name
	}
	if t.cost != nil {
		r.notef("a link's failure costs its %q", t.cost.name)
	}
	r.Notes = append(r.Notes, t.notes...)
	return nil
}

func (r *reader) end(t *table, c *column, row int) (int, error) {
	if i, ok := r.index[c.cells[row]]; ok {
		return i, nil
	}
	id := cleanID(c.cells[row])
	if id == "" {
		return 0, fmt.Errorf("line %d: the column %q is empty: it needs a node", t.lines[row], c.name)
	}
	return r.node(id)
}

// lineString reads a course in well-known text. It is only for the picture, so
// anything else is a straight link.
func lineString(text string) (shape []Point) {
	text, ok := strings.CutPrefix(text, "LINESTRING")
	if !ok {
		return nil
	}
	for pair := range strings.SplitSeq(strings.Trim(text, " Z()"), ",") {
		xy := strings.Fields(pair)
		if len(xy) < 2 {
			return nil
		}
		x, errX := strconv.ParseFloat(xy[0], 64)
		y, errY := strconv.ParseFloat(xy[1], 64)
		if errX != nil || errY != nil || !(math.Abs(x)+math.Abs(y) < largest) {
			return nil
		}
		shape = append(shape, Point{x, y})
	}
	if len(shape) < 3 {
		return nil
	}
	return shape
}

// rules are the columns that say which links or nodes can fail, and at what cost.
type rules struct {
	cost, attackable, protected *column
	marks                       []safeMark
}

type safeMark struct {
	*column
	value    string
	hasValue bool
}

// errRule marks an error that changes the answer, not just the picture.
var errRule = errors.New("what can fail")

func (r *reader) rules(t *table, cost string) (u rules, err error) {
	if u.cost, err = t.named("--cost", cost, "failurecost", "attackcost", "closurecost", "interdictioncost"); err != nil {
		return u, err
	}
	u.attackable, u.protected = t.usual("attackable", "interdictable", "canfail"), t.usual("protected", "hardened")
	for _, safe := range r.Safe {
		name, value, hasValue := strings.Cut(safe, "=")
		for _, at := range t.where(name) {
			u.marks, r.safeSeen[safe] = append(u.marks, safeMark{t.pick(at), trim(value), hasValue}), true
		}
	}
	return u, nil
}

func (u rules) apply(t *table) (costs []float64, safe []bool, err error) {
	if costs, err = t.amounts(u.cost); err != nil {
		return nil, nil, err
	}
	safe = make([]bool, len(costs))
	for row, cost := range costs {
		attackable, err := t.flag(u.attackable, row, true)
		if err == nil {
			safe[row], err = t.flag(u.protected, row, false)
		}
		if err != nil {
			return nil, nil, err
		}
		safe[row] = safe[row] || !attackable || math.IsInf(cost, 1)
		for _, m := range u.marks {
			cell := m.cells[row]
			yes, known := truth(cell)
			if m.hasValue && strings.EqualFold(cell, m.value) || !m.hasValue && !blank(cell) && (yes || !known) {
				safe[row] = true
			}
		}
		switch {
		case cost > 0 && cost <= largest:
		case u.cost == nil || safe[row]:
			costs[row] = 0
		case u.cost.cells[row] == "":
			return nil, nil, t.wrong(u.cost, row, `: give a cost, or "inf" for what cannot fail`)
		default:
			return nil, nil, t.wrong(u.cost, row, "is no cost: it must be above zero")
		}
	}
	return costs, safe, nil
}
