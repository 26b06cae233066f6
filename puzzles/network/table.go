package network

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A table gathers rows from a file of any format. It keeps only the columns
// that were picked before the first row, and reads their numbers at the end,
// when the whole column can show which mark is the decimal one.
type table struct {
	header, keys []string
	picked       []*column
	lines        []int32
	decimal      string // the mark that the format or the user lays down, if any
	semicolons   bool   // as spreadsheets write where the decimal mark is a comma
	notes        []string
}

// A column is nil if the file does not have it.
type column struct {
	name  string
	at    int
	cells []string
}

func newTable(header []string, decimal string) *table {
	t := &table{decimal: decimal}
	for _, name := range header {
		t.header, t.keys = append(t.header, trim(name)), append(t.keys, key(name))
	}
	return t
}

// key reduces a column's name to its letters and digits, without a unit in brackets.
func key(name string) string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = name[:i]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func trim(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// cleanID makes equal the spellings that look equal, and 12.0 equal to 12,
// which is what a data frame makes of a column of whole numbers with a gap.
func cleanID(id string) string {
	id = norm.NFC.String(strings.ReplaceAll(unguard(trim(id)), "\u00a0", " "))
	if whole, ok := strings.CutSuffix(id, ".0"); ok && digits(whole) {
		return whole
	}
	return id
}

// unguard removes the ="…" that makes a spreadsheet keep a cell as text.
func unguard(cell string) string {
	if len(cell) >= 3 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
		return cell[2 : len(cell)-1]
	}
	return cell
}

func digits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func (t *table) pick(at int) *column {
	if at < 0 {
		return nil
	}
	c := &column{name: t.header[at], at: at}
	t.picked = append(t.picked, c)
	return c
}

// usual picks the column with the first of the keys that the table has.
func (t *table) usual(keys ...string) *column {
	for _, k := range keys {
		if at := slices.Index(t.keys, k); at >= 0 {
			return t.pick(at)
		}
	}
	return nil
}

// where lists the columns that a user's name can mean.
func (t *table) where(name string) []int {
	exact := t.matching(func(at int) bool { return t.header[at] == trim(name) })
	if k := key(name); exact == nil && k != "" {
		return t.matching(func(at int) bool { return t.keys[at] == k })
	}
	return exact
}

func (t *table) matching(is func(at int) bool) (columns []int) {
	for at := range t.header {
		if is(at) {
			columns = append(columns, at)
		}
	}
	return columns
}

// named picks the column that a flag names or, if it names none, a usual one.
func (t *table) named(flag, name string, usual ...string) (*column, error) {
	if name == "" {
		return t.usual(usual...), nil
	}
	switch found := t.where(name); len(found) {
	case 0:
		return nil, fmt.Errorf("%s: there is no column %q; the columns are %s", flag, name, list(t.header))
	case 1:
		return t.pick(found[0]), nil
	default:
		return nil, fmt.Errorf("%s: %q could mean any of the columns %s", flag, name, t.names(found))
	}
}

func (t *table) names(columns []int) string {
	var names []string
	for _, at := range columns {
		names = append(names, t.header[at])
	}
	return list(names)
}

func (t *table) add(line int, fields []string) error {
	if len(t.lines) == MaxLinks {
		return fmt.Errorf("line %d: more than the limit of %d rows", line, MaxLinks)
	}
	t.lines = append(t.lines, int32(line))
	for _, c := range t.picked {
		cell := ""
		if c.at < len(fields) {
			cell = trim(fields[c.at])
		}
		c.cells = append(c.cells, cell)
	}
	return nil
}

func (c *column) text(row int) string {
	if c == nil {
		return ""
	}
	return c.cells[row]
}

// wrong returns the error for one cell.
func (t *table) wrong(c *column, row int, problem string) error {
	if c.cells[row] == "" {
		return fmt.Errorf("line %d: the column %q is empty%s", t.lines[row], c.name, problem)
	}
	return fmt.Errorf("line %d: %.40q in the column %q %s", t.lines[row], c.cells[row], c.name, problem)
}

// truth reads a cell as yes or no.
func truth(cell string) (yes, known bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "1,0", "true", "t", "yes", "y", "x", "wahr", "ja", "vrai", "oui":
		return true, true
	case "0", "0.0", "0,0", "false", "f", "no", "n", "falsch", "nein", "faux", "non":
		return false, true
	}
	return false, false
}

// flag reads a cell of a yes-or-no column, which may be absent or blank.
func (t *table) flag(c *column, row int, otherwise bool) (bool, error) {
	if blank(c.text(row)) {
		return otherwise, nil
	}
	yes, known := truth(c.cells[row])
	if !known {
		return false, t.wrong(c, row, "is neither yes nor no (write 1 or 0)")
	}
	return yes, nil
}

// blank reports whether a cell is empty, in any of the ways that programs write it.
func blank(cell string) bool {
	if len(cell) > 4 {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "null", "na", "n/a", "#n/a", "nan", "none", "-", `\n`:
		return true
	}
	return false
}
