package interdict

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/proof"
)

// splitJob leaves the finding of the best plan to the parts.
func splitJob(t *testing.T, m *maze.Maze, budget, parts int, certified bool) *Job {
	t.Helper()
	j, err := Split(t.Context(), m, budget, filepath.Join(t.TempDir(), "a job"), parts, certified, WorkLimit(1), Threads(1))
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func runParts(t *testing.T, j *Job, numbers ...int) {
	t.Helper()
	for _, n := range numbers {
		if p, err := j.Run(t.Context(), n, Threads(1+n%2)); err != nil || !p.Finished {
			t.Fatal(p, err)
		}
	}
}

func mergeChecked(t *testing.T, j *Job) Result {
	t.Helper()
	var cert bytes.Buffer
	r, err := j.Merge(t.Context(), WriteProof(&cert))
	if err != nil || r.Status != Optimal {
		t.Fatal(r, err)
	}
	if v, err := proof.CheckMaze(t.Context(), j.Maze, j.Budget, &cert); err != nil || v.Length != r.Length {
		t.Fatalf("%v\nmerged %v, but the checker says %v (%v)", j.Maze, r, v, err)
	}
	checkResult(t, r)
	return r
}

func TestMergedPartsEqualOneSearch(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 6))
		m, budget := randomMaze(r, 5, 7, allFeatures, seed%2 == 0), int(seed%5)
		j := splitJob(t, m, budget, 3, true)
		runParts(t, j, 3, 1, 2)
		if got, want := mergeChecked(t, j), certified(t, m, budget); got.Length != want.Length {
			t.Fatalf("%v\nbudget %d: merged %v, want %d", m, budget, got, want.Length)
		}
	}
}

func TestMergeRefusesWhatIsNotWholeAndItsOwn(t *testing.T) {
	m := generated(t, 7, 12, 1, 3)
	j, other := splitJob(t, m, 6, 5, true), splitJob(t, m, 5, 5, true)
	refused := func(want string) {
		t.Helper()
		if r, err := j.Merge(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v (%v), want %q", r, err, want)
		}
	}
	read := func(path string) []byte {
		t.Helper()
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	write := func(path string, data []byte) {
		t.Helper()
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runParts(t, j, 4)
	if p, err := j.Run(t.Context(), 1, WorkLimit(1), Threads(1)); err != nil || p.Finished || p.Stopped != OutOfWork {
		t.Fatal(p, err)
	}
	refused("4 of 5 parts are not finished: 1-3,5")

	runParts(t, j, 1, 2, 3, 5)
	runParts(t, other, 2)
	second := j.path("part-00002.json")
	good := read(second)
	write(second, read(other.path("part-00002.json")))
	refused("belongs to another job")
	if _, err := j.Run(t.Context(), 2); err == nil {
		t.Error("another job's part was overwritten")
	}
	write(second, read(j.path("part-00003.json")))
	refused("holds part 3")
	write(second, good[:len(good)/2])
	refused("is damaged")
	write(second, bytes.Replace(good, []byte(`"nodes":`), []byte(`"nodes":1`), 1))
	refused("does not match its seal")
	runParts(t, j, 2)

	chunks, _ := filepath.Glob(j.path("part-00003.*.chunks"))
	write(chunks[0], read(chunks[0])[1:])
	refused("is not what was written")
	runParts(t, j, 3)
	mergeChecked(t, j)

	kept := read(second)
	if runParts(t, j, 2); !bytes.Equal(read(second), kept) {
		t.Error("a finished part was run again")
	}
	if _, err := Split(t.Context(), m, 6, j.Dir, 5, true); err == nil {
		t.Error("a job was split over another")
	}
	write(j.path(jobName), bytes.Replace(read(j.path(jobName)), []byte(`"budget":6`), []byte(`"budget":7`), 1))
	if _, err := OpenJob(j.Dir); err == nil {
		t.Error("an edited job was opened")
	}
}

func TestUncertifiedJobMergesButWritesNoProof(t *testing.T) {
	j := splitJob(t, generated(t, 5, 7, 0, 1), 3, 1, false)
	runParts(t, j, 1)
	if r, err := j.Merge(t.Context()); err != nil || r.Length != bruteForce(j.Maze, 3) {
		t.Error(r, err)
	}
	if _, err := j.Merge(t.Context(), WriteProof(new(bytes.Buffer))); err == nil {
		t.Error("a certificate came from nothing")
	}
}

// The stored job is in format 1, with the first of its two parts finished.
func TestStoredJobRunsOn(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/job-v1")); err != nil {
		t.Fatal(err)
	}
	j, err := OpenJob(dir)
	if err != nil {
		t.Fatal(err)
	}
	runParts(t, j, 2)
	if r, want := mergeChecked(t, j), bruteForce(j.Maze, j.Budget); r.Length != want {
		t.Errorf("got %v, want %d", r, want)
	}
}

func FuzzJob(f *testing.F) {
	f.Add([]byte(`{"maze":{"code":"3.2.2.A...:,s1.4,f1."},"budget":2,"walls":[[0,1]],"parts":[[[1],[-2,3]]]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		j := &Job{Dir: t.TempDir()}
		if len(content) > 300 || j.store(jobName, json.RawMessage(content)) != nil {
			return
		}
		if j, err := OpenJob(j.Dir); err == nil && j.Maze.Rows()*j.Maze.Cols() < 1000 {
			if p, err := j.Run(t.Context(), 1, WorkLimit(100), Threads(1)); err == nil && p.Length < j.Length {
				t.Errorf("%s: %v", content, p)
			}
		}
	})
}
