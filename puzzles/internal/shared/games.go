package shared

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// A GameEntry is one published value of games/values.json.
type GameEntry struct {
	ID, Status, Mask, Note string
	Published              json.RawMessage
	FirstHeap              int `json:"first_heap"`
	Heaps                  int `json:"heaps_computed"`
}

func gameValues(tb testing.TB) (published []GameEntry, computed map[string]json.RawMessage) {
	tb.Helper()
	var file struct {
		Published []GameEntry
		Computed  map[string]json.RawMessage
	}
	data, err := os.ReadFile(Path(tb, "games", "values.json"))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return file.Published, file.Computed
}

// GameEntries returns the published entries of games/values.json.
func GameEntries(tb testing.TB) []GameEntry {
	tb.Helper()
	published, _ := gameValues(tb)
	return published
}

// GameValue reads an entry of games/values.json into the value that into points
// to: the one with this id, or else the only computed one whose key starts with it.
func GameValue(tb testing.TB, id string, into any) {
	tb.Helper()
	published, values := gameValues(tb)
	var found []json.RawMessage
	for key, value := range values {
		if strings.HasPrefix(key, id) {
			found = append(found, value)
		}
	}
	for _, entry := range published {
		values[entry.ID] = entry.Published
	}
	if value, exact := values[id]; exact {
		found = []json.RawMessage{value}
	}
	if len(found) != 1 {
		tb.Fatalf("values.json has %d entries for %q", len(found), id)
	}
	if err := json.Unmarshal(found[0], into); err != nil {
		tb.Fatalf("values.json, %q: %v", id, err)
	}
}
