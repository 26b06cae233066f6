package source

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
)

func TestCopiesEqualTheRoots(t *testing.T) {
	for name, carried := range map[string][]byte{"go.mod": goMod, "go.sum": goSum} {
		root, err := os.ReadFile(filepath.Join("..", "..", "..", name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(root, carried) {
			t.Errorf("%s has changed: run 'go generate ./kernel/internal/source'", name)
		}
	}
}

func TestCopyHoldsAllThatCellsCompile(t *testing.T) {
	dir, err := Unpack(t.Context(), depot.Depot{Dir: t.TempDir(), Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-find", "-json", Module+"/kernel/...", Module+"/puzzles/...")
		list.Env = append(os.Environ(), target...)
		out, err := list.Output()
		if err != nil {
			t.Fatalf("go list: %v", err)
		}
		for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
			var p struct {
				ImportPath                                                     string
				GoFiles, IgnoredGoFiles, SFiles, IgnoredOtherFiles, EmbedFiles []string
			}
			if err := packages.Decode(&p); err != nil {
				t.Fatal(err)
			}
			for _, name := range slices.Concat(p.GoFiles, p.IgnoredGoFiles, p.SFiles, p.IgnoredOtherFiles, p.EmbedFiles) {
				file := path.Join(strings.TrimPrefix(p.ImportPath, Module+"/"), name)
				wanted := !strings.HasSuffix(name, "_test.go") &&
					!slices.ContainsFunc(notForCells, func(skipped string) bool { return strings.HasPrefix(file, skipped+"/") })
				if _, err := os.Stat(filepath.Join(dir, file)); wanted != (err == nil) {
					t.Errorf("%s: carried is %t, want %t; see the patterns in its top folder's embed.go", file, err == nil, wanted)
				}
			}
		}
	}
}

func TestFolderNameFollowsContent(t *testing.T) {
	old := item(map[string][]byte{"a.go": []byte("package a")})
	if again := item(map[string][]byte{"a.go": []byte("package a")}); again != old {
		t.Errorf("equal sources are in %s and %s", old, again)
	}
	for _, files := range []map[string][]byte{{"a.go": []byte("package b")}, {"b.go": []byte("package a")}} {
		if item(files) == old {
			t.Errorf("%q shares a folder with other sources", files)
		}
	}
}

func TestDirPrefersTheLiveClone(t *testing.T) {
	d := depot.Depot{Dir: t.TempDir(), Progress: io.Discard}
	t.Setenv("LABYRINTH_SOURCE", "")
	root, err := filepath.Abs(filepath.Join("..", "..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	if dir, err := Dir(t.Context(), d); dir != root || err != nil {
		t.Errorf("in the clone, Dir = %q, %v; want %q", dir, err, root)
	}
	t.Chdir(t.TempDir())
	if dir, err := Dir(t.Context(), d); !strings.HasPrefix(dir, d.Dir) || err != nil {
		t.Errorf("elsewhere, Dir = %q, %v; want a folder in %q", dir, err, d.Dir)
	}
}
