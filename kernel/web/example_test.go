package web_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/labyrinth-keeper/labyrinth/kernel/web"
	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A handout with one game in it, which works with no network.
func ExampleComplete() {
	duel := &game.Link{Mode: game.Duel, Maze: maze.MustParse("S...\n....\n...T")}
	frame, err := web.Frame(duel, "<p>A duel on 3×4</p>")
	if err != nil {
		log.Fatal(err)
	}
	handout := fmt.Appendf(nil, "<!doctype html><meta charset=utf-8><body><h1>Can you win?</h1>%s</body>", frame)
	if handout, err = web.Complete(context.Background(), handout, os.Stderr); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("handout.html", handout, 0o644); err != nil {
		log.Fatal(err)
	}
}
