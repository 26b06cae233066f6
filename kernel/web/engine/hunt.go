package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// grounds are the hunt's own mazes. Each budget is the fewest searchers that win.
var grounds = []*maze.Maze{
	maze.MustParseBoard(`.....`).WithName("The Corridor").WithBudget(1),
	maze.MustParseBoard(`
		##.####
		.......
		####.##
		####.##`).WithName("The Burrow").WithBudget(1),
	maze.MustParseBoard(`
		....
		....
		....`).WithName("The Courtyard").WithBudget(2),
}

// huntWork is about two seconds of thought.
const huntWork = 100_000_000

// huntTable is the hunt. The hero is nowhere in particular: he is free for as
// long as any history survives.
type huntTable struct {
	hero      *belief.Hero
	maze      *maze.Maze
	searchers int
	searched  []int // rooms in order; the last few may be of a round not yet full
	gaveUp    bool
}

func newHuntTable(m *maze.Maze, searched []maze.Pos) (*huntTable, error) {
	rooms, err := belief.FromMaze(m)
	if err != nil {
		return nil, err
	}
	t := &huntTable{hero: belief.MustMove(rooms)}
	var named bool
	if t.searchers, named = m.Budget(); !named {
		hunt, err := t.hero.Hunt(context.Background(), belief.Fewest, belief.WorkLimit(huntWork))
		if err != nil {
			return nil, err
		}
		if len(hunt.Schedule) == 0 {
			return nil, errors.New("this maze is too open to work out how many searchers it takes: give their number")
		}
		t.searchers = hunt.Searchers
	}
	t.maze = m.WithBudget(t.searchers)
	for _, p := range searched {
		t.searched = append(t.searched, rooms.At(p.Row, p.Col))
	}
	return t, nil
}

func (t *huntTable) link() game.Link {
	return game.Link{Mode: game.Hunt, Maze: t.maze, Walls: t.hero.Rooms().Tiles(t.searched...)}
}

// replay returns the full rounds, the rooms picked for the next, and the
// belief before that round. If the hero is caught, it is the belief before the
// search that caught him.
func (t *huntTable) replay() (rounds belief.Schedule, picked []int, b *belief.Belief, caught bool) {
	b = t.hero.Start()
	for rooms := range slices.Chunk(t.searched, t.searchers) {
		after, _ := b.Observe(belief.Miss(rooms...)) // they are all rooms
		if after.Empty() {
			return append(rounds, rooms), nil, b, true
		}
		if len(rooms) < t.searchers {
			return rounds, rooms, b, false
		}
		rounds, b = append(rounds, rooms), after.Move()
	}
	return rounds, nil, b, false
}

func (t *huntTable) done() bool {
	_, _, _, caught := t.replay()
	return caught
}

func (t *huntTable) act(r request) note {
	rounds, picked, b, caught := t.replay()
	over := caught || t.gaveUp
	switch {
	case r.Do == "tile" && !over:
		return t.pick(r.At, picked)
	case r.Do == "undo" && t.gaveUp:
		t.gaveUp = false
	case r.Do == "undo" && len(t.searched) > 0:
		t.searched = t.searched[:len(t.searched)-1]
		return note{Text: "Undone."}
	case r.Do == "reset":
		t.searched, t.gaveUp = nil, false
		return note{Text: "A new hunt. He may be anywhere."}
	case r.Do == "hint" && !over:
		return t.hint(b, picked)
	case r.Do == "yield" && !over && len(rounds) > 0:
		t.gaveUp = true
	}
	return note{}
}

func (t *huntTable) pick(p maze.Pos, picked []int) note {
	room := t.hero.Rooms().At(p.Row, p.Col)
	if i := slices.Index(picked, room); i >= 0 {
		i += len(t.searched) - len(picked)
		t.searched = slices.Delete(t.searched, i, i+1)
		return note{Text: "Searcher called back."}
	}
	link := t.link()
	link.Walls = append(link.Walls, p)
	if err := link.Check(); err != nil {
		return refusal(err, &p)
	}
	t.searched = append(t.searched, room)
	if more := t.searchers - len(picked) - 1; more > 0 {
		return note{Text: fmt.Sprintf("Pick %s for this round.", count(more, "more room"))}
	}
	_, _, b, _ := t.replay()
	return note{Text: fmt.Sprintf("Not there. He moves, and may now be in %s.", count(len(b.Possible()), "room"))}
}

func (t *huntTable) hint(b *belief.Belief, picked []int) note {
	hero, err := t.hero.StartingIn(b.Possible()...)
	var hunt belief.Hunt
	if err == nil {
		hunt, err = hero.Hunt(context.Background(), t.searchers, belief.WorkLimit(huntWork))
	}
	switch {
	case err != nil:
		return refusal(err, nil)
	case hunt.Status == belief.Impossible:
		return note{Text: "With so few searchers he can escape for ever.", Tone: "hint"}
	case len(hunt.Schedule) == 0:
		return note{Text: "This hunt is too large for a hint.", Tone: "hint"}
	}
	at := func(room int) *maze.Pos { return &t.hero.Rooms().Tiles(room)[0] }
	next := hunt.Schedule[0]
	missing := slices.DeleteFunc(slices.Clone(next), func(room int) bool { return slices.Contains(picked, room) })
	switch {
	case len(missing) == 0:
		return note{Text: "Any further room will do for this round.", Tone: "hint"}
	case len(picked)+len(missing) > t.searchers:
		stray := picked[slices.IndexFunc(picked, func(room int) bool { return !slices.Contains(next, room) })]
		return note{fmt.Sprintf("Call the searcher back from %v.", at(stray)), "hint", at(stray)}
	}
	return note{fmt.Sprintf("Search %v. You can be sure of him in %s.", at(missing[0]), count(hunt.Rounds, "round")), "hint", at(missing[0])}
}

func (t *huntTable) show(v *view) {
	rounds, picked, b, caught := t.replay()
	rooms := t.hero.Rooms()
	v.Title = t.maze.Name()
	v.Brief = fmt.Sprintf("The hero hides. Each round you search %s; then he must step next door. "+
		"A ghost marks each room where he could be, with the number of ways there. He escapes while any is left.", count(t.searchers, "room"))
	v.Board = newBoard(t.maze, nil)
	for i, tile := range v.Board.Tiles {
		if tile.Kind != "rock" && tile.Kind != "ward" {
			v.Board.Tiles[i].Kind, v.Board.Tiles[i].Name = "floor", "room"
		}
	}
	round, histories, outcome := len(rounds)+1, b.Histories().String(), note{}
	switch {
	case caught:
		round, histories = len(rounds), "0"
		v.Board.mark("caught", "the hero, caught", rooms.Tiles(b.Possible()[0])...)
		v.Board.mark("searcher", "searched", rooms.Tiles(rounds[len(rounds)-1]...)...)
		outcome = note{Text: fmt.Sprintf("Caught in round %d! No history is left in which he escapes.", round), Tone: "won"}
	case t.gaveUp:
		escape, _ := t.hero.Escape(rounds) // he is not caught
		v.Board.Legs = []maze.Leg{{Hero: maze.Green, Route: rooms.Tiles(escape.Rooms...)}}
		last := escape.Rooms[max(0, len(escape.Rooms)-20):]
		outcome = note{Text: fmt.Sprintf("He slipped past you like this, up to round %d: %s.", len(rounds), rooms.Names(last...)), Tone: "lost"}
	default:
		for _, room := range b.Possible() {
			n := brief(b.Count(room).String())
			v.Board.Marks = append(v.Board.Marks, mark{"shadow", rooms.Tiles(room)[0], "he may be here; histories: " + n, n})
		}
		v.Board.mark("searcher", "to be searched", rooms.Tiles(picked...)...)
		if len(rounds) > 0 && len(picked) == 0 {
			v.Board.mark("searched", "searched last round", rooms.Tiles(rounds[len(rounds)-1]...)...)
		}
	}
	over := caught || t.gaveUp
	if over && v.Note.Tone != "refusal" {
		v.Note = outcome
	}
	v.Meters = []meter{{Label: "Round", Value: strconv.Itoa(round)}, {Label: "Histories alive", Value: brief(histories)}}
	v.Actions = []action{
		{Do: "undo", Label: "Undo", Off: len(t.searched) == 0},
		{Do: "reset", Label: "Reset", Off: len(t.searched) == 0},
		{Do: "hint", Label: "Hint", Off: over},
		{Do: "yield", Label: "Show how he escapes", Off: over || len(rounds) == 0},
	}
}

// brief shortens a long whole number to two figures, rounding down.
func brief(digits string) string {
	if len(digits) <= 5 {
		return grouped(digits)
	}
	return fmt.Sprintf("%c.%ce%d", digits[0], digits[1], len(digits)-1)
}
