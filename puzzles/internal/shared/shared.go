// Package shared gives tests the outside data that may not ship with the
// project. It lives in ../shared/data, beside the checkout.
package shared

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Path returns the path of a data file, and skips the test if it is absent.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	root, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for root != filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Dir(root)
	}
	name := filepath.Join(append([]string{"..", "shared", "data"}, elem...)...)
	path := filepath.Join(root, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("%s is absent: it is outside data that does not ship with the project", name)
	}
	return path
}

// A Row is one line of a table, by column name.
type Row map[string]string

// Int returns a column that must hold a whole number.
func (r Row) Int(tb testing.TB, column string) int {
	tb.Helper()
	n, err := strconv.Atoi(r[column])
	if err != nil {
		tb.Fatalf("column %s: %v", column, err)
	}
	return n
}

// Table reads a tab-separated data file that has a header line.
func Table(tb testing.TB, elem ...string) []Row {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, elem...))
	if err != nil {
		tb.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(data), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	var rows []Row
	for _, line := range lines[1:] {
		row := Row{}
		for i, cell := range strings.Split(line, "\t") {
			row[header[i]] = cell
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		tb.Fatalf("%s has no rows", filepath.Join(elem...))
	}
	return rows
}
