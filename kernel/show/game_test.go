package show

import (
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func TestGamesHavePictures(t *testing.T) {
	level := game.Levels()[0]
	g, _ := game.New(level.Maze, maze.Pos{Row: 1, Col: 1})
	for _, v := range []any{level, g, game.Link{Mode: game.Hunt, Maze: maze.MustParseBoard("...")}} {
		if shown, err := viewOf(v); err != nil || !strings.Contains(shown.text, "game=1.") {
			t.Errorf("%T shows as %q, %v", v, shown.text, err)
		}
	}
	if got, want := linkBoard(game.Link{Mode: game.Walls, Maze: g.Maze(), Walls: g.Walls()}).Subtitle, "9 steps with 1 wall; 1 wall to place"; got != want {
		t.Errorf("the subtitle is %q, want %q", got, want)
	}
	if _, err := viewOf(game.Link{Mode: game.Walls}); err == nil {
		t.Error("a link without a maze was drawn")
	}
}
