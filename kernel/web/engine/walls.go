package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// searchSeconds is how long the optimizer looks before it settles for the best so far.
const searchSeconds = 10

// wallsTable is the main game on one maze, with what the optimizer has found of it.
type wallsTable struct {
	game *game.Game
	sent bool // the hero has been sent

	best      *finding // never saved: it is worked out again on each visit
	job       *job
	spent     float64 // seconds of the jobs before this one
	wantsHint bool
}

func newWallsTable(m *maze.Maze, walls []maze.Pos) (*wallsTable, error) {
	g, err := game.New(m, walls...)
	if err != nil {
		return nil, err
	}
	return &wallsTable{game: g}, nil
}

func (t *wallsTable) link() game.Link {
	return game.Link{Mode: game.Walls, Maze: t.game.Maze(), Walls: t.game.Walls()}
}

func (t *wallsTable) length() int { return t.game.Walk().Length }

func (t *wallsTable) act(r request) note {
	if t.sent != slices.Contains([]string{"retry", "stop", "more"}, r.Do) {
		return note{} // a key that means nothing on this screen
	}
	t.wantsHint = false
	switch r.Do {
	case "tile":
		next, err := t.game.Toggle(r.At)
		if err != nil {
			return refusal(err, &r.At)
		}
		did := "Wall placed."
		if len(next.Walls()) < len(t.game.Walls()) {
			did = "Wall lifted."
		}
		return t.become(next, did)
	case "undo":
		if before, ok := t.game.Undo(); ok {
			return t.become(before, "Undone.")
		}
		return note{Text: "There is nothing to undo."}
	case "reset":
		return t.become(t.game.Reset(), "All walls lifted.")
	case "hint":
		if t.best == nil {
			t.wantsHint = true
			return note{Text: "Thinking…"}
		}
		return t.hint()
	case "send":
		t.sent = true
		if t.best != nil && !t.best.Proven && t.best.Length < t.length() {
			t.best = nil
		}
	case "retry":
		t.sent = false
	case "stop":
		if t.best != nil {
			t.best.Last = true
		}
	case "more":
		if t.best != nil && !t.best.Proven {
			t.best.Last = false
		}
	}
	return note{}
}

func (t *wallsTable) become(next *game.Game, did string) note {
	was := t.length()
	t.game = next
	switch now := t.length(); {
	case now > was:
		return note{Text: fmt.Sprintf("%s Up by %d, to %s.", did, now-was, count(now, "step"))}
	case now < was:
		return note{Text: fmt.Sprintf("%s Down by %d, to %s.", did, was-now, count(now, "step"))}
	default:
		return note{Text: fmt.Sprintf("%s Still %s.", did, count(now, "step"))}
	}
}

func (t *wallsTable) hint() note {
	hint, ok := t.game.Hint(context.Background(), t.best.result())
	goal := "the longest walk"
	if !t.best.Proven {
		goal = "the best plan found so far"
	}
	switch {
	case !ok && t.length() >= t.best.Length:
		return note{Text: "You have matched " + goal + ". Send the hero!", Tone: "hint"}
	case !ok:
		return note{Text: "No single move leads on from here. Reset, and ask again.", Tone: "hint"}
	case hint.Lift:
		return note{fmt.Sprintf("Lift the wall at %v: it is no part of the plan for %s.", hint.At, count(t.best.Length, "step")), "hint", &hint.At}
	}
	return note{fmt.Sprintf("Try a wall at %v. It leads towards %s: %s.", hint.At, goal, count(t.best.Length, "step")), "hint", &hint.At}
}

// wantsSearch reports whether the table is waiting for the optimizer.
func (t *wallsTable) wantsSearch() bool {
	return t.wantsHint || t.sent && (t.best == nil || !t.best.Last)
}

func (t *wallsTable) newJob(id int) *job {
	link := t.link()
	t.spent = 0
	if t.best != nil {
		t.spent = t.best.Seconds
		if t.best.Length > t.length() {
			link.Walls = t.best.Walls
		}
	}
	return &job{id, link.String(), searchSeconds}
}

func (t *wallsTable) learn(f finding) note {
	if f.Error != "" {
		t.sent, t.wantsHint = false, false
		return note{Text: "The optimizer failed: " + f.Error, Tone: "refusal"}
	}
	f.Seconds += t.spent
	t.best = &f
	if t.wantsHint {
		t.wantsHint = false
		return t.hint()
	}
	return note{}
}

func (t *wallsTable) show(v *view) {
	m, walls := t.game.Maze(), t.game.Walls()
	v.Title, v.Cell = m.Name(), t.game.GoCell()
	v.Brief = "The hero takes the shortest way to the gem, by any flags in order. Make that way as long as you can."
	v.Board = newBoard(m, t.game.Walk().Legs).mark("wall", "your wall", walls...)
	if t.sent {
		t.showVerdict(v)
		return
	}
	bare, _ := m.Walk() // game.New has walked it
	steps := meter{Label: "Hero's walk", Value: strconv.Itoa(t.length()), Aside: "steps"}
	if gain := t.length() - bare.Length; gain != 0 {
		steps.Aside = fmt.Sprintf("steps (%+d)", gain)
	}
	left := meter{Label: "Walls left", Value: strconv.Itoa(t.game.Left())}
	if t.game.Left() == maze.Unlimited {
		left.Value = "∞"
	} else if t.game.Left()+len(walls) <= 8 {
		left.Full, left.Empty = t.game.Left(), len(walls)
	}
	_, canUndo := t.game.Undo()
	if v.Note.Text == "" && !canUndo {
		v.Note.Text = "Pick a floor tile to wall it, and pick it again to lift the wall."
	}
	v.Meters = []meter{steps, left}
	v.Actions = []action{
		{Do: "send", Label: "Send the hero", Main: true},
		{Do: "undo", Label: "Undo", Off: !canUndo},
		{Do: "reset", Label: "Reset", Off: len(walls) == 0},
		{Do: "hint", Label: "Hint"},
	}
}

// A verdict sets the player's plan beside the optimizer's.
type verdict struct {
	Yours     int    `json:"yours"`
	Best      int    `json:"best"`
	Board     *board `json:"board"` // nil until the optimizer has a plan
	Proven    bool   `json:"proven"`
	Searching bool   `json:"searching"`
	Stars     int    `json:"stars"`
	Headline  string `json:"headline"`
	Detail    string `json:"detail"`
}

func (t *wallsTable) showVerdict(v *view) {
	v.Screen = "verdict"
	v.Verdict = &verdict{Yours: t.length(), Searching: t.wantsSearch(), Headline: "The optimizer is thinking…"}
	v.Actions = []action{{Do: "retry", Label: "Try again"}}
	if t.best == nil {
		return
	}
	m, best, out := t.game.Maze(), t.best, v.Verdict
	walk, _ := m.Walk(best.Walls...) // the solver has walked it
	out.Board = newBoard(m, walk.Legs)
	for _, p := range best.Walls {
		if slices.Contains(t.game.Walls(), p) || t.length() >= best.Length {
			out.Board.mark("wall", "wall", p)
		} else {
			out.Board.mark("missed", "a wall that you missed", p)
		}
	}
	out.Best, out.Proven, out.Stars = best.Length, best.Proven, game.Stars(t.length(), best.result())
	switch short := best.Length - t.length(); {
	case short > 0:
		out.Headline = fmt.Sprintf("The optimizer gets %s more.", count(short, "step"))
	case best.Proven:
		out.Headline = "Perfect! There is no crueller maze."
	default:
		out.Headline = "The optimizer has found nothing crueller."
	}
	if best.Proven {
		out.Detail = fmt.Sprintf("No plan beats %s: proven in this tab, in %s.", count(best.Length, "step"), duration(best.Seconds))
		return
	}
	out.Detail = fmt.Sprintf("Best found so far, after %s, and not proven: the longest walk is from %d to %d steps.",
		duration(best.Seconds), best.Length, best.Bound)
	if out.Searching {
		v.Actions = append(v.Actions, action{Do: "stop", Label: "Stop searching"})
	} else {
		v.Actions = append(v.Actions, action{Do: "more", Label: "Search longer"})
	}
}

func (t *wallsTable) done() bool { return t.sent }
