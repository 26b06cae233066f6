package maze

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// patheryUnlimited is the site's way to say that walls never run out.
const patheryUnlimited = 999

var (
	jsonStart = regexp.MustCompile(`(?m)^[\s\pZ]*\{\s*"`)
	// The site always gives the walls. We leave them empty for a maze with no budget.
	codeHeader = regexp.MustCompile(`(?m)^[\s\pZ"']*(\d+)\.(\d+)\.(\d*)\.([^:\n]*):`)
	codeEntry  = regexp.MustCompile(`^(\d{0,9}),([a-z])(\d{0,3})$`)
)

var codeLetters = [...]byte{
	Rock: 'r', Entrance: 's', Treasure: 'f', Checkpoint: 'c', TeleportIn: 't',
	TeleportOut: 'u', NoBuild: 'p', ColourRock: 'x', Ice: 'z',
}

const codeIce = 5 // z1 is rock, and z2 to z4 are floor

func codeTile(letter byte, n int) (Tile, error) {
	kind := Kind(strings.IndexByte(string(codeLetters[:]), letter))
	switch {
	case letter == 'o':
		return Tile{}, nil
	case kind == Rock, kind == Treasure, kind == NoBuild:
		return Tile{Kind: kind}, nil // the number picks a look
	case kind == Ice && n == 1:
		return Tile{Kind: Rock}, nil
	case kind == Ice && n == codeIce:
		return Tile{Kind: Ice}, nil
	case kind == Ice && n > 1 && n < codeIce:
		return Tile{Kind: NoBuild}, nil
	case kind >= Ice:
		return Tile{}, fmt.Errorf("unknown tile %c%d: a map code has s, f, c, r, t, u, p, x and z1 to z5", letter, n)
	}
	t := Tile{kind, n}
	return t, t.check()
}

// parseCode reads "WIDTH.HEIGHT.WALLS.NAME...:" and then "GAP,TILE." for each
// tile that is not floor. Mail and chat may have wrapped it over lines.
func parseCode(text string) (*Maze, error) {
	at := codeHeader.FindStringSubmatchIndex(head(text))
	if at == nil {
		return nil, errors.New("a map code starts with WIDTH.HEIGHT.WALLS.NAME and a colon")
	}
	fail := func(offset int, err error) (*Maze, error) {
		before := text[:offset]
		return nil, errorAt(strings.Count(before, "\n")+1,
			utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1, "%w", err)
	}
	field := func(i int) string { return text[at[2*i]:at[2*i+1]] }
	// Digits alone fail only by overflow, and then give the largest int.
	cols, _ := strconv.Atoi(field(1))
	rows, _ := strconv.Atoi(field(2))
	walls, _ := strconv.Atoi(field(3))
	if err := checkSize(rows, cols); err != nil {
		return fail(at[2], err)
	}
	var tiles []packed
	offset := at[1]
	for raw := range strings.SplitSeq(strings.TrimRight(text[offset:], " \t\n\u00a0\"'`"), ".") {
		start := offset + len(raw) - len(strings.TrimLeftFunc(raw, unicode.IsSpace))
		offset += len(raw) + 1
		entry := strings.ToLower(strings.Join(strings.Fields(raw), ""))
		if entry == "" {
			continue
		}
		part := codeEntry.FindStringSubmatch(entry)
		if part == nil {
			return fail(start, fmt.Errorf("cannot read %.20q: each tile of a map code is GAP,TILE as in 11,r3", entry))
		}
		gap, _ := strconv.Atoi(part[1]) // empty means 0
		n := 1
		if part[3] != "" {
			n, _ = strconv.Atoi(part[3])
		}
		t, err := codeTile(part[2][0], n)
		if err != nil {
			return fail(start, err)
		}
		if len(tiles)+gap >= rows*cols {
			return fail(start, fmt.Errorf("%q lies past the end of a board %d wide and %d high", entry, cols, rows))
		}
		tiles = append(append(tiles, make([]packed, gap)...), t.pack())
	}
	m := &Maze{rows: rows, cols: cols, tiles: append(tiles, make([]packed, rows*cols-len(tiles))...)}
	m.name, _, _ = strings.Cut(field(4), ".")
	switch {
	case field(3) == "":
		walls = noBudget
	case field(3) == strconv.Itoa(patheryUnlimited):
		walls = Unlimited
	}
	return m.WithBudget(walls), nil
}

func parsePatheryJSON(text string) (*Maze, error) {
	// A title or a code fence may stand round the object.
	var s stored
	start := 0
	if at := jsonStart.FindStringIndex(head(text)); at != nil {
		start = at[0] + strings.IndexByte(text[at[0]:], '{')
	}
	text = strings.TrimRight(text, "` \t\n")
	if err := json.Unmarshal([]byte(text[start:]), &s); err != nil {
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			before := text[:start+int(syntax.Offset)]
			return nil, errorAt(strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n')-1, "broken JSON: %w", err)
		}
		return nil, fmt.Errorf("this JSON is no map: %w", err)
	}
	if s.Version > storedVersion {
		return nil, fmt.Errorf("this maze is in format %d, but this release reads up to %d: upgrade Labyrinth", s.Version, storedVersion)
	}
	if s.Code == "" {
		return nil, errors.New(`this JSON has no "code" field, where a Pathery map keeps its board`)
	}
	m, err := parseCode(s.Code)
	if err != nil {
		return nil, fmt.Errorf(`in the "code" field: %w`, err)
	}
	if s.Name != nil {
		m.name = *s.Name
	}
	return m, nil
}

// Code writes the maze as a Pathery map code.
func (m *Maze) Code() string {
	walls := strconv.Itoa(m.budget)
	switch m.budget {
	case noBudget:
		walls = ""
	case Unlimited:
		walls = strconv.Itoa(patheryUnlimited)
	case patheryUnlimited:
		walls = "0" + walls // exactly 999 must not read back as no limit
	}
	name := []rune(strings.NewReplacer(".", " ", ":", " ", "\n", " ", "\r", " ").Replace(m.name))
	var b strings.Builder
	fmt.Fprintf(&b, "%d.%d.%s.%s...:", m.cols, m.rows, walls, string(name[:min(len(name), 200)]))
	gap := 0
	for i := range m.tiles {
		t := m.tiles[i].tile()
		if t.Kind == Floor {
			gap++
			continue
		}
		if gap > 0 {
			b.WriteString(strconv.Itoa(gap))
		}
		n := max(t.N, 1)
		if t.Kind == Ice {
			n = codeIce
		}
		fmt.Fprintf(&b, ",%c%d.", codeLetters[t.Kind], n)
		gap = 0
	}
	return b.String()
}
