package board_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/knowledge"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func ExampleBeliefs() {
	hall, _ := belief.Path(3)
	trace, _ := belief.MustMove(hall).Search(belief.OneByOne(1, 1))
	s, _ := board.Beliefs(trace)
	fmt.Println(s)
	// Output:
	// Following a hero who must move
	//   Before anything is seen: 3 histories in 3 rooms.
	//   Step 1: not in 1. 2 histories in 2 rooms; entropy 1.00 bits.
	//   Step 2: not in 1. No history survives.
}

func ExampleAnnouncements() {
	p, _ := knowledge.MuddyChildren(2, 2)
	s, _ := board.Announcements(p.Story())
	fmt.Println(s)
	// Output:
	// The muddy children
	//   At the start: 4 worlds left, ○○; ●○; ○●; ●●.
	//   “Father: at least one of you is muddy.” That strikes out 1: 3 worlds left, ●○; ○●; ●●.
	//   “Round 1: nobody knows.” That strikes out 2: 1 world left, ●●.
}

func ExampleBigCount() {
	fmt.Println(board.BigCount(big.NewInt(39920040)), board.BigCount(new(big.Int).Lsh(big.NewInt(1), 2000)))
	// Output: 39,920,040 1.15×10⁶⁰²
}

func TestALongTraceFitsAPage(t *testing.T) {
	// Heat that changes everywhere at every step packs worst.
	random := rand.New(rand.NewPCG(1, 2))
	seen := make([]belief.Observation, 200)
	for step := range seen {
		chances := make([]float64, 900)
		for room := range chances {
			chances[room] = random.Float64()
		}
		seen[step] = belief.Likelihood("noise", func(room int) float64 { return chances[room] }).And(belief.Miss(random.Perm(900)[:5]...))
	}
	s := must(board.Beliefs(must(belief.MustMove(must(belief.Grid(30, 30))).Track(seen...))))
	size := len(must(s.HTML()))
	if t.Logf("%d bytes", size); len(s.Frames) != 201 || size >= 1e6 {
		t.Errorf("%d frames take %d bytes", len(s.Frames), size)
	}
}

func TestEveryKindOfRoomsIsDrawn(t *testing.T) {
	for name, r := range map[string]*belief.Rooms{
		"one room":   must(belief.Tree()),
		"tree":       must(belief.Tree(0, 0, 1, 1)),
		"cycle":      must(belief.Cycle(5)),
		"long cycle": must(belief.Cycle(300)),
		"apart":      must(belief.Corridors("a-b c d>e e>e <script-b")),
		"board":      must(belief.FromMaze(maze.MustParseBoard(".#\n.."))),
	} {
		trace := must(belief.MayStay(r).Track(belief.Nothing(), belief.Hit(0)))
		s := must(board.Beliefs(trace, must(trace.Likeliest())))
		for _, f := range []figure.Figure{board.Rooms(r, name, 0), board.Belief(must(trace.At(2))), s.Frames[1].Figure} {
			if svg := string(figure.SVG(f)); strings.Contains(svg, "NaN") || strings.Contains(svg, "<script") {
				t.Errorf("%s: %s", name, svg)
			}
		}
	}
}

func TestWorldsShowWhatWasJustStruck(t *testing.T) {
	cheryl := must(knowledge.Cheryl())
	strokes := func(n int) (count int) {
		for _, e := range figure.Elements(board.Worlds(cheryl.After(n).Story())) {
			if strings.Contains(e.Paint, `stroke="#d55e00"`) {
				count++
			}
		}
		return count
	}
	if got := fmt.Sprint(strokes(0), strokes(1), strokes(2), strokes(3)); got != "0 5 2 2" {
		t.Errorf("cards struck through: %s", got)
	}
	for _, n := range []int{1, 250, 5000} { // cards in rows, then dots
		worlds := rand.Perm(n)
		story := must(knowledge.New(worlds, knowledge.Fact("seven", func(w int) bool { return w == 7 }))).Story()
		if width, height := must(board.Announcements(story)).Frames[1].Figure.Size(); width > 950 || height > 700 {
			t.Errorf("%d worlds take %v×%v pixels", n, width, height)
		}
	}
}
