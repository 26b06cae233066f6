package depot

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Sayf reports one line of progress.
func (d Depot) Sayf(format string, args ...any) {
	fmt.Fprintf(d.Progress, format+"\n", args...)
}

// Command is exec.CommandContext for a program that deserves time to clean up.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 15 * time.Second
	return cmd
}

// Run runs one step of a set-up. A step that lasts is announced by its title
// and then ticks; the program's own output is shown only if it fails.
func (d Depot) Run(ctx context.Context, title string, cmd *exec.Cmd) error {
	// A file, unlike a pipe, does not keep us waiting for the program's children.
	log, err := os.CreateTemp("", "labyrinth-*.log")
	if err != nil {
		return err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log

	done := make(chan error, 1)
	go func() { done <- cmd.Run() }()
	err = d.tick(title, done)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return fmt.Errorf("%s: %s: %w%s", title, filepath.Base(cmd.Path), err, Tail(log.Name()))
}

func (d Depot) tick(title string, done <-chan error) error {
	start := time.Now()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
	}
	fmt.Fprintf(d.Progress, "%s ", title)
	ticker := time.NewTicker(3 * time.Second)
	defer ticker.Stop()
	for {
		fmt.Fprint(d.Progress, ".")
		select {
		case <-ticker.C:
		case err := <-done:
			if err != nil {
				d.Sayf(" stopped")
			} else {
				d.Sayf(" %.0f s", time.Since(start).Seconds())
			}
			return err
		}
	}
}

// Tail returns the [LastLines] of a log file.
func Tail(log string) string {
	data, _ := os.ReadFile(log) // a lost log must not hide the error that it explains
	return LastLines(string(data))
}

// LastLines returns the end of a program's output, each line indented on a new
// line, to end an error message with.
func LastLines(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	return "\n    " + strings.Join(lines[max(0, len(lines)-20):], "\n    ")
}
