package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/grundy"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// arenas are the duel's own mazes. The player, who starts, can win each.
var arenas = []*maze.Maze{
	maze.MustParse(`
		S...
		....
		...T`).WithName("The Antechamber"),
	maze.MustParse(`
		S..#....
		........
		...#...T`).WithName("The Twin Cells"),
	maze.MustParse(`
		S...#...
		.#..#...
		........
		....#..T`).WithName("The Great Hall"),
}

// duelWork is about two seconds of thought.
const duelWork = 1_000_000

var errDuelTooLarge = errors.New("this maze is too open for a perfect opponent: try one with rooms of up to about 30 tiles")

// duelTable is the wall duel. The player moves first, and the rival answers at once.
type duelTable struct {
	past   []*grundy.Position // at each of the player's turns, and at the end
	solver *grundy.Solver
}

func newDuelTable(m *maze.Maze, moves []maze.Pos) (*duelTable, error) {
	position, err := grundy.Duel(m)
	if err != nil {
		return nil, err
	}
	t := &duelTable{[]*grundy.Position{position}, grundy.NewSolver(grundy.WorkLimit(duelWork))}
	for i, p := range moves {
		if position, err = position.Play(p); err != nil {
			return nil, err
		}
		if i == len(moves)-1 && i%2 == 0 {
			return t, t.answer(position)
		}
		if i%2 == 1 {
			t.past = append(t.past, position)
		}
	}
	return t, nil
}

func (t *duelTable) now() *grundy.Position { return t.past[len(t.past)-1] }

func (t *duelTable) link() game.Link {
	return game.Link{Mode: game.Duel, Maze: t.now().Maze(), Walls: firstTiles(t.now().Played())}
}

func firstTiles(moves []grundy.Move) (tiles []maze.Pos) {
	for _, move := range moves {
		tiles = append(tiles, move[0])
	}
	return tiles
}

// winningMoves fails where it would have to guess.
func (t *duelTable) winningMoves(p *grundy.Position) ([]grundy.Move, error) {
	a, err := t.solver.Solve(context.Background(), p)
	if err == nil && a.Value != 0 && len(a.Winning) == 0 {
		err = errDuelTooLarge
	}
	return a.Winning, err
}

// answer makes the rival's move in a position that the player has left.
func (t *duelTable) answer(p *grundy.Position) error {
	moves, err := t.winningMoves(p)
	if err != nil {
		return err
	}
	if len(moves) == 0 {
		moves = p.Moves()
	}
	// Of equal moves, take the one that leaves most room for a mistake.
	reply, most := p, -1
	for _, move := range moves {
		if next, err := p.Play(move...); err == nil && len(next.Moves()) > most {
			reply, most = next, len(next.Moves())
		}
	}
	t.past = append(t.past, reply)
	return nil
}

func (t *duelTable) act(r request) note {
	over := len(t.now().Moves()) == 0
	switch {
	case r.Do == "tile" && !over:
		next, err := t.now().Play(r.At)
		if err == nil {
			err = t.answer(next)
		}
		if err != nil {
			return refusal(err, &r.At)
		}
		played := t.now().Played()
		return note{Text: fmt.Sprintf("Your rival walls %v. Your turn.", played[len(played)-1])}
	case r.Do == "undo" && len(t.past) > 1:
		t.past = t.past[:len(t.past)-1]
		return note{Text: "Your last wall and its answer are taken back."}
	case r.Do == "reset":
		t.past = t.past[:1]
		return note{Text: "A new duel. You start."}
	case r.Do == "hint" && !over:
		moves, err := t.winningMoves(t.now())
		switch {
		case err != nil:
			return refusal(err, nil)
		case len(moves) == 0:
			return note{Text: "Every move loses from here against perfect play. Undo, if you can.", Tone: "hint"}
		}
		return note{fmt.Sprintf("A wall at %v wins.", moves[0]), "hint", &moves[0][0]}
	}
	return note{}
}

func (t *duelTable) show(v *view) {
	m, walls, moves := t.now().Maze(), t.link().Walls, firstTiles(t.now().Moves())
	walk, _ := m.Walk(walls...) // no move seals the maze
	v.Title = m.Name()
	v.Brief = "Take turns to wall a dotted tile: one on a shortest route of the hero's, that leaves a way through. Who cannot move loses. Your rival never errs."
	v.Board = newBoard(m, walk.Legs).mark("option", "you may wall it", moves...)
	for i, p := range walls {
		if i%2 == 0 {
			v.Board.mark("wall", "your wall", p)
		} else {
			v.Board.mark("rival", "your rival's wall", p)
		}
	}
	v.Meters = []meter{{Label: "Walls up", Value: strconv.Itoa(len(walls))}, {Label: "Moves open", Value: strconv.Itoa(len(moves))}}
	v.Actions = []action{
		{Do: "undo", Label: "Undo", Off: len(t.past) == 1},
		{Do: "reset", Label: "Reset", Off: len(t.past) == 1},
		{Do: "hint", Label: "Hint", Off: len(moves) == 0},
	}
	switch {
	case v.Note.Tone == "refusal":
	case t.done():
		v.Note = note{Text: "You win! Your rival has no wall left to place.", Tone: "won"}
	case len(moves) == 0:
		v.Note = note{Text: "You lose: any further wall would seal the maze.", Tone: "lost"}
	}
}

func (t *duelTable) done() bool { return len(t.now().Played())%2 == 1 }
