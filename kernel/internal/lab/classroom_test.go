package lab_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/browser"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

var served = flag.String("served", "", "the `address` of a notebook in a running JupyterLab, as .ci/classroom gives it")

func TestNotebookServedByAnotherJupyter(t *testing.T) {
	if *served == "" {
		t.Skip("needs -served; .ci/classroom runs it")
	}
	p := browser.Start(t)
	p.OpenNotebook(*served)
	outputs := p.RunCell(0)
	p.Screenshot("classroom")
	if text := p.Text(outputs); p.Count(outputs+" img") == 0 {
		t.Fatalf("the cell drew nothing, and says %q", text)
	}
	p.Wait(fmt.Sprintf(`document.querySelector(%q).naturalWidth > 0`, outputs+" img"))
}

// BenchmarkEightKernels runs the first lesson for eight students at once.
func BenchmarkEightKernels(b *testing.B) {
	j, k := browser.Kernel(b)
	notebook := filepath.Join(copyOfCourse(b), "01-labyrinth.ipynb")
	for _, completion := range []string{"off", "on"} {
		b.Run("completion="+completion, func(b *testing.B) {
			b.Setenv("LABYRINTH_COMPLETION", completion)
			peak := 0
			for b.Loop() {
				var students sync.WaitGroup
				for range 8 {
					students.Go(func() {
						if _, err := lab.Execute(b.Context(), j, k, notebook, func(int) {}); err != nil {
							b.Error(err)
						}
					})
				}
				done := make(chan struct{})
				go func() { students.Wait(); close(done) }()
				for running := true; running; {
					select {
					case <-done:
						running = false
					case <-time.After(500 * time.Millisecond):
						peak = max(peak, descendantsKB(b))
					}
				}
			}
			b.ReportMetric(float64(peak)/1024, "peak-MB")
		})
	}
}

// descendantsKB adds up the resident memory of all that this process has started.
func descendantsKB(b *testing.B) int {
	out, err := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "rss=").Output()
	if err != nil {
		b.Errorf("ps: %v", err)
	}
	children, resident := map[int][]int{}, map[int]int{}
	for line := range strings.Lines(string(out)) {
		var pid, parent, kb int
		if _, err := fmt.Sscan(line, &pid, &parent, &kb); err == nil {
			children[parent], resident[pid] = append(children[parent], pid), kb
		}
	}
	total := 0
	for queue := children[os.Getpid()]; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		total += resident[queue[0]]
	}
	return total
}

// BenchmarkWarmCell times a cell that solves and draws, from its start to the next cell's.
func BenchmarkWarmCell(b *testing.B) {
	j, k := browser.Kernel(b)
	cells := []string{solvingCell}
	for i := range b.N + 1 {
		// No two are alike, or Go would find the program in its cache.
		cells = append(cells, fmt.Sprintf("%%%%\nshow.Result(interdict.Maze(show.Context(), m, 2, interdict.Seed(%d)))", time.Now().UnixMicro()+int64(i)))
	}
	var starts []time.Time
	if _, err := lab.Execute(b.Context(), j, k, browser.Notebook(b, cells...), func(int) { starts = append(starts, time.Now()) }); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(starts[b.N+1].Sub(starts[1]))/float64(b.N), "ns/op")
}
