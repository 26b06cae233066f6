package main

import (
	"os"
	"strings"
	"testing"
)

func TestAReplayNeedsAPageInAFolderThatExists(t *testing.T) {
	const hall = "S..\n..T\n"
	t.Chdir(t.TempDir())
	if err := os.WriteFile("maze.txt", []byte(hall), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"score", "hunt", "grundy duel"} {
		for path, want := range map[string]string{"maze.txt": "must end in .html", "nowhere/a.html": "no folder nowhere"} {
			stdout, stderr, code := labyrinth(t, "", append(strings.Fields(command), "maze.txt", "--replay", path)...)
			if code != exitBadUsage || stdout != "" || !strings.Contains(stderr, want) {
				t.Errorf("%s --replay %s: exit %d, %q, %q", command, path, code, stdout, stderr)
			}
		}
	}
	if now, _ := os.ReadFile("maze.txt"); string(now) != hall {
		t.Errorf("the maze is now %.50q", now)
	}
}
