package web

import (
	"testing"
	"testing/fstest"
)

func TestFingerprintFollowsTheEnginesSources(t *testing.T) {
	module := fstest.MapFS{"go.mod": {}, "puzzles/maze/walk.go": {}, "kernel/web/engine/duel.go": {}}
	for name, matters := range map[string]bool{
		"go.mod": true, "puzzles/maze/walk.go": true, "kernel/web/engine/duel.go": true,
		"puzzles/maze/walk_test.go": false, "kernel/web/page.js": false,
	} {
		before, _ := fingerprint(module)
		module[name] = &fstest.MapFile{Data: []byte("changed")}
		if after, err := fingerprint(module); err != nil || (after != before) != matters {
			t.Errorf("changing %s: %s to %s, %v", name, before, after, err)
		}
	}
}
