package show

import (
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
	"github.com/labyrinth-keeper/labyrinth/puzzles/proof"
)

func init() {
	register(func(v proof.Verdict) (view, error) {
		t := NewTable("longest way", "walls", "cases checked")
		t.Title = "The certificate is valid"
		t.Add(figure.Count(v.Length, "step"), maze.FormatWalls(v.Walls), v.Cases)
		return t.view(), nil
	})
}
