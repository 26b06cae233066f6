package main

import (
	"strings"
	"testing"
)

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"", exitAnswer, "Available Commands"},
		{"--version", exitAnswer, "built with go"},
		{"completion bash", exitAnswer, "__start_labyrinth"},
		{"__complete do", exitAnswer, "doctor"},
		{"lab main_test.go", exitBadInput, "is a file"},
		{"minotaur", exitBadUsage, `unknown command "minotaur"`},
		{"lab --minotaur", exitBadUsage, "labyrinth lab --help"},
		{"lab one two", exitBadUsage, "at most 1"},
		{"lab --port 70000", exitBadUsage, "--port must be"},
	} {
		stdout, stderr, code := labyrinth(t, "", strings.Fields(c.args)...)
		said := stdout
		if c.code != exitAnswer {
			said = stderr
		}
		if code != c.code || !strings.Contains(said, c.want) {
			t.Errorf("labyrinth %s: exit %d, %q, %q; want exit %d and %q", c.args, code, stdout, stderr, c.code, c.want)
		}
	}
}
