package lab_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/browser"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

func TestCompletionAndHoverShowOurDocs(t *testing.T) {
	browser.Kernel(t)
	findings, err := lab.Examine(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(findings, func(f lab.Finding) bool { return f.Part == "gopls" && f.Present }) {
		browser.Missing(t, "gopls is missing; 'go tool labyrinth install' builds it")
	}
	t.Setenv("LABYRINTH_COMPLETION", "on")
	p := browser.OpenInLab(t, browser.Notebook(t, "%%\nmaze.MustParse", "%%\ninterdict.M"))

	// gopls takes a while to load, and until then the kernel has no answer.
	ask := func(cell int, selector, want string, options ...chromedp.KeyOption) {
		t.Helper()
		shown := ""
		for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); {
			p.Click(browser.Cell(cell) + " .cm-line:last-child")
			p.Press(kb.End)
			p.Press(kb.Tab, options...)
			for range 30 {
				time.Sleep(100 * time.Millisecond)
				shown = browser.Eval[string](p, fmt.Sprintf(`document.querySelector(%q)?.textContent ?? ""`, selector))
				if strings.Contains(shown, want) {
					p.Screenshot(fmt.Sprint("lab-help-", cell))
					p.Press(kb.Escape)
					return
				}
			}
			p.Press(kb.Escape)
		}
		t.Fatalf("%s reads %q, want %q", selector, shown, want)
	}
	ask(0, ".jp-Tooltip", "MustParse is", chromedp.KeyModifiers(chromedp.ModifierShift))
	ask(1, ".jp-Completer:not(.lm-mod-hidden)", "MazeCurve")
}

func TestStopButtonShowsTheBestPlanSoFar(t *testing.T) {
	p := browser.OpenInLab(t, browser.Notebook(t,
		"%%\nm := show.Must(maze.Generate(maze.Recipe{Rows: 40, Cols: 40, Rocks: 0.1, Seed: 1}))\nshow.Result(interdict.Maze(show.Context(), m, 60, interdict.Threads(1)))"))
	outputs := browser.Cell(0) + " .jp-OutputArea"
	p.StartCell(0)
	p.Wait(fmt.Sprintf(`document.querySelector(%q)?.textContent.includes("bound")`, outputs))
	p.Click(`[data-command="notebook:interrupt-kernel"]`)
	p.Wait(fmt.Sprintf(`document.querySelector(%q)?.naturalWidth > 0`, outputs+" img"))
	p.Wait(fmt.Sprintf(`document.querySelector(%q).textContent.includes("stopped")`, outputs))
	p.Screenshot("lab-stopped")
}
