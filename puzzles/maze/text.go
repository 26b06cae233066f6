package maze

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const tileHelp = "the tiles are . floor, # rock, S entrance, T or G treasure, and checkpoints 1 to 9"

var (
	budgetLine = regexp.MustCompile(`(?i)^[\s\pZ,;"#/]*budget[\s\pZ"]*(?:[:=,;\t]|[\s\pZ][-+\d])`)
	budgetSize = regexp.MustCompile(`(?i)budget[\s\pZ:=,;"]*(.*?)(?:\s*walls?)?[\s\pZ,;"]*$`)
	word       = regexp.MustCompile(`\pL{3,}`)
)

func textTile(r rune) (Tile, bool) {
	switch r {
	case '.':
		return Tile{}, true
	case '#':
		return Tile{Kind: Rock}, true
	case 'S', 's':
		return Tile{Entrance, int(Green)}, true
	case 'T', 't', 'G', 'g':
		return Tile{Kind: Treasure}, true
	}
	return Tile{Checkpoint, int(r - '0')}, r >= '1' && r <= '9'
}

// A cell is one tile as it was typed.
type cell struct {
	letter rune
	column int
	spaced bool // something sets it apart from the cell before
	breaks int  // commas, semicolons and tabs before it; a second one means an empty cell
}

func cells(line string) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		var c cell
		for _, r := range line {
			c.column++
			switch {
			case r == ',' || r == ';' || r == '\t':
				c.breaks++
				c.spaced = true
			case unicode.IsSpace(r):
				c.spaced = true
			case r == '"' || unicode.Is(unicode.Cf, r): // quoted cells; invisible marks
			default:
				times := 1
				if r == '…' { // word processors join three dots
					r, times = '.', 3
				}
				for range times {
					c.letter = r
					if !yield(c) {
						return
					}
					c = cell{column: c.column}
				}
			}
		}
	}
}

// A textLine is a line that holds something.
type textLine struct {
	text                   string
	number                 int
	width, ground, unknown int // cells; floor and rock among them; those that are no tile
}

// isTitle tells a line of words from a first row that holds a typing mistake,
// which must not be dropped in silence.
func (l textLine) isTitle(gridWidth int) bool {
	if l.unknown == 0 {
		return false
	}
	letters := word.FindString(l.text)
	wordy := letters != "" && strings.Count(letters, letters[:1]) < len(letters) // "xxxx" is no word
	fits, mostlyGround := l.width == gridWidth, 2*l.ground >= l.width
	if fits && !wordy {
		return l.ground == 0 && l.unknown == l.width && strings.ContainsAny(l.text, "-=_")
	}
	return !mostlyGround || wordy && !fits
}

// textReader reads the text format.
type textReader struct {
	lines  []textLine
	budget int
}

func parseText(text string) (*Maze, locator, error) {
	r := textReader{budget: noBudget}
	if err := r.split(text); err != nil {
		return nil, nil, err
	}
	if len(r.lines) == 0 {
		return nil, nil, errors.New("there is no maze here: " + tileHelp)
	}
	cols := r.usualWidth()
	name := ""
	for len(r.lines) > 1 && r.lines[0].isTitle(cols) {
		if name == "" && !strings.HasPrefix(r.lines[0].text, "sep=") {
			name = strings.Trim(r.lines[0].text, " \t\u00a0,;\"#/")
		}
		r.lines = r.lines[1:]
	}
	for _, l := range r.lines {
		if err := r.check(l, cols); err != nil {
			return nil, nil, err
		}
	}
	m, err := New(len(r.lines), cols)
	if err != nil {
		return nil, nil, err
	}
	m.name, m.budget, m.tiles = name, r.budget, m.tiles[:0]
	for _, l := range r.lines {
		for c := range cells(l.text) {
			t, _ := textTile(c.letter)
			m.tiles = append(m.tiles, t.pack())
		}
	}
	return m, r.locate, nil
}

// split keeps the lines that may be title or grid, and takes the budget out.
func (r *textReader) split(text string) error {
	number, total := 0, 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		l := textLine{text: line, number: number}
		for c := range cells(line) {
			if _, ok := textTile(c.letter); !ok {
				l.unknown++
			} else if total++; total > MaxTiles+4096 { // the slack is for letters of a title
				return errorAt(number, c.column, "the maze is past the limit of %d tiles (4096×4096)", MaxTiles)
			}
			if c.letter == '.' || c.letter == '#' {
				l.ground++
			}
			l.width++
		}
		switch {
		case l.width == 0, strings.HasPrefix(strings.TrimSpace(line), "```"):
		case l.unknown > 0 && budgetLine.MatchString(line):
			if err := r.readBudget(l); err != nil {
				return err
			}
		default:
			r.lines = append(r.lines, l)
		}
	}
	return nil
}

func (r *textReader) readBudget(l textLine) error {
	at := budgetSize.FindStringSubmatchIndex(l.text)
	size, column := l.text[at[2]:at[3]], len([]rune(l.text[:at[2]]))+1
	walls, err := strconv.Atoi(size)
	if strings.EqualFold(size, "unlimited") {
		walls, err = Unlimited, nil
	}
	if err != nil || walls < 0 {
		return errorAt(l.number, column, "the budget is a whole number of walls, 0 or more, or \"unlimited\", not %.20q", size)
	}
	walls = min(walls, Unlimited)
	if r.budget != noBudget && r.budget != walls {
		return errorAt(l.number, column, "a second budget, which differs from the first (%d)", r.budget)
	}
	r.budget = walls
	return nil
}

// usualWidth is the width of most rows, so that the odd one gets the blame.
func (r *textReader) usualWidth() int {
	votes := map[int]int{}
	usual := r.lines[len(r.lines)-1].width
	for _, l := range r.lines {
		if l.unknown == 0 {
			if votes[l.width]++; votes[l.width] > votes[usual] {
				usual = l.width
			}
		}
	}
	return usual
}

func (r *textReader) check(l textLine, cols int) error {
	i, spaced, end := 0, false, 0
	for c := range cells(l.text) {
		if _, ok := textTile(c.letter); !ok {
			return errorAt(l.number, c.column, "unknown tile %q: %s", c.letter, tileHelp)
		}
		if i == 1 {
			spaced = c.spaced
		}
		switch {
		case i > 0 && c.breaks > 1, i == 0 && indent(l.text) > indent(r.lines[0].text):
			return errorAt(l.number, c.column-1, "an empty cell: write . for floor")
		case i > 0 && c.spaced != spaced:
			return errorAt(l.number, c.column, "some tiles of this row are set apart and some are not: a space is not floor, write . for that")
		}
		if i++; i <= cols {
			end = c.column + 1
		}
	}
	if l.width != cols {
		return errorAt(l.number, end, "this row has %d tiles, but the maze is %d wide", l.width, cols)
	}
	if first := r.lines[0]; indent(l.text) < indent(first.text) {
		return errorAt(first.number, 1, "an empty cell: write . for floor")
	}
	return nil
}

// indent counts the empty spreadsheet cells that open a row.
func indent(line string) int {
	lead := line[:len(line)-len(strings.TrimLeft(line, " \t\",;"))]
	return strings.Count(lead, ",") + strings.Count(lead, ";")
}

func (r *textReader) locate(p Pos) (line, column int) {
	l, i := r.lines[p.Row], 0
	for c := range cells(l.text) {
		if i == p.Col {
			column = c.column
		}
		i++
	}
	return l.number, column
}

// text writes the text format, if that has a letter for every tile.
func (m *Maze) text() (string, bool) {
	var b strings.Builder
	switch m.budget {
	case noBudget:
	case Unlimited:
		b.WriteString("budget: unlimited\n")
	default:
		fmt.Fprintf(&b, "budget: %d\n", m.budget)
	}
	for i := range m.tiles {
		t := m.tiles[i].tile()
		if t.Kind > Checkpoint {
			return "", false
		}
		letter := [...]rune{Floor: '.', Rock: '#', Entrance: 'S', Treasure: 'T', Checkpoint: '0' + rune(t.N)}[t.Kind]
		if back, ok := textTile(letter); !ok || back != t {
			return "", false
		}
		if i > 0 && i%m.cols == 0 {
			b.WriteByte('\n')
		}
		b.WriteRune(letter)
	}
	return b.String(), true
}
