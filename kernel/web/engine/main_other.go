//go:build !js

package main

import (
	"bufio"
	"fmt"
	"os"
)

// Outside a browser the engine takes one request a line, for debugging.
func main() {
	var s session
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 2*maxPaste)
	for lines.Scan() {
		s.serve(lines.Text(), func(reply string) { fmt.Println(reply) })
	}
}
