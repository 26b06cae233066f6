package shared

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// GameValue reads an entry of games/values.json into the value that into points
// to: the published entry with this id, or else the computed one whose key
// starts with it.
func GameValue(tb testing.TB, id string, into any) {
	tb.Helper()
	var file struct {
		Published []struct {
			ID        string
			Published json.RawMessage
		}
		Computed map[string]json.RawMessage
	}
	data, err := os.ReadFile(Path(tb, "games", "values.json"))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		tb.Fatal(err)
	}
	var found json.RawMessage
	for key, value := range file.Computed {
		if strings.HasPrefix(key, id) {
			found = value
		}
	}
	for _, entry := range file.Published {
		if entry.ID == id {
			found = entry.Published
		}
	}
	if err := json.Unmarshal(found, into); err != nil {
		tb.Fatalf("values.json, %q: %v", id, err)
	}
}
