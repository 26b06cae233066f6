package network

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// A nodeTable is a table with a node in each row.
type nodeTable struct {
	*table
	rules
	id, name, x, y *column
	degrees        bool
}

var nodeIDKeys = []string{"nodeid", "id", "node", "busid", "bus", "busi", "stationid", "stopid", "osmid", "vertex", "station", "name", "label"}

func (r *reader) nodeTable(t *table, id *column) (n *nodeTable, err error) {
	n = &nodeTable{table: t, id: id, name: t.usual("name", "label", "nodename", "busname", "stationname", "stopname")}
	n.x, n.y = t.usual("longitude", "lon", "lng", "long", "stoplon"), t.usual("latitude", "lat", "stoplat")
	if n.degrees = n.x != nil && n.y != nil; !n.degrees {
		n.x, n.y = t.usual("x", "xcoord", "easting"), t.usual("y", "ycoord", "northing")
	}
	cost := ""
	if r.NodeCost != "" && t.where(r.NodeCost) != nil {
		cost, r.costSeen = r.NodeCost, true
	}
	n.rules, err = r.rules(t, cost)
	return n, err
}

// addNodes changes nothing if it fails for a companion, which must describe some known node.
func (r *reader) addNodes(t *nodeTable, companion bool) error {
	costs, safe, err := t.apply(t.table)
	if err != nil {
		return fmt.Errorf("%w: %w", errRule, err)
	}
	xs, ys, err := t.places(companion && len(r.index) > 0, r.index)
	if err != nil && (t.cost != nil || t.attackable != nil || t.protected != nil || t.marks != nil) {
		return fmt.Errorf("the nodes and %w: %w", errRule, err)
	} else if err != nil {
		return err
	}
	for row := range t.lines {
		i, err := r.end(t.table, t.id, row)
		if err != nil {
			return err
		}
		node := &r.Nodes[i]
		node.Cost, node.Safe = costs[row], safe[row]
		if name := cleanID(t.name.text(row)); !blank(name) && name != node.ID {
			node.Name = strings.Clone(name)
		}
		if math.Abs(xs[row])+math.Abs(ys[row]) < largest {
			node.At, r.Geographic = &Point{xs[row], ys[row]}, r.Geographic || t.degrees
		}
	}
	if t.cost != nil {
		r.notef("a node's failure costs its %q", t.cost.name)
	}
	r.Notes = append(r.Notes, t.notes...)
	return nil
}

// places checks the IDs and reads the coordinates.
func (t *nodeTable) places(mustMeet bool, known map[string]int) (xs, ys []float64, err error) {
	lines, meets := make(map[string]int32, len(t.lines)), false
	for row, line := range t.lines {
		id := cleanID(t.id.cells[row])
		if id == "" {
			return nil, nil, t.wrong(t.id, row, "")
		}
		if first, again := lines[id]; again {
			return nil, nil, fmt.Errorf("line %d: the node %.40q was given before, on line %d", line, id, first)
		}
		_, ok := known[id]
		lines[id], meets = line, meets || ok
	}
	if mustMeet && !meets {
		return nil, nil, errors.New("none of its IDs is the end of a link")
	}
	if xs, err = t.numbers(t.x); err == nil {
		ys, err = t.numbers(t.y)
	}
	return xs, ys, err
}
