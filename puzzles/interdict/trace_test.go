package interdict

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func TestTraceIsTheWholeTree(t *testing.T) {
	endings := map[Ending]int{}
	for seed := range 1500 {
		r := rand.New(rand.NewPCG(uint64(seed), 7))
		m, budget := randomMaze(r, 2+r.IntN(3), 2+r.IntN(3), allFeatures, false), r.IntN(4)
		trace, err := MazeTrace(m, budget)
		if err != nil {
			t.Fatalf("%v\nbudget %d: %v", m, budget, err)
		}
		if got, want := trace.Nodes[trace.Best].Length, bruteForce(m, budget); got != want {
			t.Fatalf("%v\nbudget %d: the best node has %d steps, want %d", m, budget, got, want)
		}
		children := make([]int, len(trace.Nodes))
		for i, n := range trace.Nodes[1:] {
			parent, turn := trace.Nodes[n.Parent], children[n.Parent]
			if !slices.Equal(n.Walls, slices.Concat(parent.Walls, parent.Tries[turn:turn+1])) || !slices.Equal(n.Kept, slices.Concat(parent.Kept, parent.Tries[:turn])) {
				t.Fatalf("%v\nnode %d, %+v, is not child %d of %+v", m, i+1, n, turn, parent)
			}
			children[n.Parent]++
		}
		for i, n := range trace.Nodes {
			endings[n.End]++
			free := slices.ContainsFunc(n.Route, func(p maze.Pos) bool { return m.At(p).Kind == maze.Floor && !slices.Contains(n.Kept, p) })
			holds := map[Ending]bool{"": len(n.Tries) > 0, NoWayLeft: n.Route == nil, NoWallsLeft: len(n.Walls) == budget, NoTileLeft: !free,
				TooManyRoutes: len(n.Spares) == budget-len(n.Walls)}
			if children[i] != len(n.Tries) || !holds[n.End] {
				t.Fatalf("%v\nnode %d has %d children: %+v", m, i, children[i], n)
			}
		}
	}
	if len(endings) != 5 {
		t.Errorf("not every ending was met: %v", endings)
	}
}

func TestTraceRefusesALargeTree(t *testing.T) {
	m, _ := maze.Generate(maze.Recipe{Rows: 20, Cols: 20})
	if _, err := MazeTrace(m, maze.Unlimited); err == nil || !strings.Contains(err.Error(), "more than 500 nodes") {
		t.Errorf("got %v", err)
	}
}

func ExampleMazeTrace() {
	trace, _ := MazeTrace(maze.MustParse("S..T\n...."), 1)
	for _, n := range trace.Nodes {
		fmt.Printf("walls %v, kept %v: %d steps %q\n", n.Walls, n.Kept, n.Length, n.End)
	}
	// Output:
	// walls [], kept []: 3 steps ""
	// walls [0,1], kept []: 5 steps "no walls left"
	// walls [0,2], kept [0,1]: 5 steps "no walls left"
}
