// Package browser lets tests use the real things that a reader uses: headless
// Chromium, JupyterLab and the GoNB kernel.
//
// A test that needs something this machine lacks is skipped with the reason,
// unless CI=true, where it fails. Set LABYRINTH_SCREENSHOTS to a folder to keep
// the pictures that tests take.
package browser

import (
	"fmt"
	"os"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
	"github.com/labyrinth-keeper/labyrinth/kernel/internal/lab"
)

// Missing skips the test for want of something, or fails it under CI.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Kernel returns the user's Jupyter, and the kernel set up for this clone. It
// builds GoNB if need be, but never installs Jupyter.
func Kernel(t testing.TB) (lab.Jupyter, *lab.Kernel) {
	t.Helper()
	if testing.Short() {
		t.Skip("starts Jupyter, which -short leaves out")
	}
	d, err := depot.Open(t.Output())
	if err != nil {
		Missing(t, "%v", err)
	}
	if _, err := lab.FindJupyter(t.Context(), d); err != nil {
		Missing(t, "%v; 'go tool labyrinth install' sets one up", err)
	}
	j, k, err := lab.SetUp(t.Context(), d, lab.ToExecute)
	if err != nil {
		t.Fatal(err)
	}
	return j, k
}
