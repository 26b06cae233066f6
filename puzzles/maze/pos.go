package maze

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Pos is the place of a tile, counted from zero at the top left.
// In JSON it is [row, col].
type Pos struct{ Row, Col int }

func (p Pos) String() string { return fmt.Sprintf("%d,%d", p.Row, p.Col) }

// Compare orders places row by row.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.Row, q.Row), cmp.Compare(p.Col, q.Col))
}

// Neighbours returns the places above, right of, below and left of p, which
// is the order in which the hero tries them. Some may be off the board.
func (p Pos) Neighbours() [4]Pos {
	return [4]Pos{{p.Row - 1, p.Col}, {p.Row, p.Col + 1}, {p.Row + 1, p.Col}, {p.Row, p.Col - 1}}
}

// MarshalJSON writes [row, col].
func (p Pos) MarshalJSON() ([]byte, error) { return json.Marshal([2]int{p.Row, p.Col}) }

// UnmarshalJSON reads [row, col].
func (p *Pos) UnmarshalJSON(data []byte) error {
	var pair []int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 {
		return fmt.Errorf("a tile is [row, col], not %.40s", data)
	}
	*p = Pos{pair[0], pair[1]}
	return nil
}

// ParsePos reads "row,col".
func ParsePos(text string) (Pos, error) {
	places, err := ParseWalls(text)
	if err != nil || len(places) != 1 {
		return Pos{}, fmt.Errorf("%.40q is not a tile: write row,col counted from zero, as in 2,3", text)
	}
	return places[0], nil
}

var (
	pairPattern = regexp.MustCompile(`^(\d{1,9})\s*,\s*(\d{1,9})\b`)
	// In Pathery's form a dot parts the pairs. Elsewhere it would be a decimal point.
	patheryWalls = regexp.MustCompile(`^\.[^:]*(:|\.)$`)
)

// ParseWalls reads a list of places: "1,2 3,4", "(1, 2); (3, 4)", the JSON
// "[[1,2],[3,4]]", or Pathery's solution ".1,2.3,4.:".
func ParseWalls(text string) ([]Pos, error) {
	text = strings.TrimSpace(text)
	between := " \t\r\n\u00a0;,()[]{}"
	if patheryWalls.MatchString(text) {
		between += ".:"
	}
	walls := []Pos{}
	for rest := strings.TrimLeft(text, between); rest != ""; {
		pair := pairPattern.FindStringSubmatch(rest)
		if pair == nil {
			return nil, fmt.Errorf(`wall %d: cannot read %.20q: write row,col pairs counted from zero, as in "1,2 3,4"`, len(walls)+1, rest)
		}
		row, _ := strconv.Atoi(pair[1]) // nine digits always fit
		col, _ := strconv.Atoi(pair[2])
		walls = append(walls, Pos{row, col})
		rest = strings.TrimLeft(rest[len(pair[0]):], between)
	}
	return walls, nil
}

// FormatWalls writes places as "1,2 3,4".
func FormatWalls(walls []Pos) string { return join(walls, " ") }

// FormatSolution writes walls as Pathery does: ".1,2.3,4.:".
func FormatSolution(walls []Pos) string {
	return "." + join(slices.SortedFunc(slices.Values(walls), Pos.Compare), ".") + ".:"
}

func join(places []Pos, between string) string {
	words := make([]string, len(places))
	for i, p := range places {
		words[i] = p.String()
	}
	return strings.Join(words, between)
}
