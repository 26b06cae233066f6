package board

import (
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
)

// checkStory draws every frame, and wants them of one size and with these words.
func checkStory(t *testing.T, s *Stepper, wanted ...string) {
	t.Helper()
	var captions string
	width, height := s.Frames[0].Figure.Size()
	for i, f := range s.Frames {
		captions += f.Caption + "\n"
		if w, h := f.Figure.Size(); w != width || h != height || strings.Contains(string(figure.SVG(f.Figure)), "NaN") {
			t.Errorf("frame %d is %v×%v, not %v×%v, or has a NaN", i, w, h, width, height)
		}
	}
	for _, want := range wanted {
		if !strings.Contains(captions, want) {
			t.Errorf("no %q in\n%s", want, captions)
		}
	}
}

func TestClimbTellsWhatEachWallDoes(t *testing.T) {
	m := maze.MustParse("S....\n.#...\n1...T")
	s, err := Climb(m, maze.Pos{Row: 0, Col: 4}, maze.Pos{Row: 2, Col: 3})
	if err != nil || len(s.Frames) != 5 {
		t.Fatal(s, err)
	}
	checkStory(t, s, "gap is 6", "0,4 deletes the constraints on 2 passages", "The gap stays 6", "from 6 to 8")
	if _, err := Climb(m, maze.Pos{Row: 9}); err == nil {
		t.Error("a wall off the board was accepted")
	}
}

func TestBranchingSaysWhyEachBranchEnds(t *testing.T) {
	trace, err := interdict.MazeTrace(maze.MustParse("S#..T\n.....\n.....\n....."), 2)
	if err != nil {
		t.Fatal(err)
	}
	checkStory(t, Branching(trace), "must go on one of: 1,0 1,1", "seals the maze", "no walls are left", "share no free tile", "no plan beats 10 steps")
}

func TestSolutionOwnsUpToSealing(t *testing.T) {
	s := milp.Solution{Status: interdict.Optimal, Objective: 9, Maze: maze.MustParse("S.T"), Walls: [][]float64{{0, 1, 0}}}
	if alt := Solution(s).Alt(); !strings.Contains(alt, "seal the maze") {
		t.Error(alt)
	}
	s.Relaxed, s.Walls[0][1] = true, 0.37
	if !strings.Contains(string(figure.SVG(Solution(s))), ">37<") {
		t.Error("the share of a wall is not drawn")
	}
}

func TestRaceTableMarksCappedRuns(t *testing.T) {
	rows, means := RaceTable(milp.Races{{
		Name: "hall", Budget: 2,
		Search: milp.Lap{Status: interdict.Optimal, Length: 8, Seconds: 0.001, CPUSeconds: 0.001},
		HiGHS:  milp.Lap{Status: interdict.Feasible, Length: 6, Seconds: 30, CPUSeconds: 12.345},
	}})
	if got := strings.Join(rows[1], "|"); got != "hall|2|8|≥ 6|1|> 12,300|> 12,300" || len(means) != 1 || !strings.Contains(means[0], "over 12,300 times") {
		t.Errorf("got %s and %q", got, means)
	}
}
