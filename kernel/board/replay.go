package board

import (
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// Replay returns a stepper in which the hero walks the route round the walls,
// leg by leg. A long walk takes several steps a frame, but every arrival and
// teleport has its own. It fails where maze.Maze.Walk does.
func Replay(m *maze.Maze, walls ...maze.Pos) (*Stepper, error) {
	walk, err := m.Walk(walls...)
	if err != nil {
		return nil, err
	}
	frames := 300
	if m.Rows()*m.Cols() > 100*100 {
		frames = 20 // each one draws the whole maze
	}
	stride := walk.Length/frames + 1
	s := &Stepper{Title: "The hero's walk: " + figure.Count(walk.Length, "step")}
	base := withWalls(m, walls)
	steps := 0
	for _, leg := range walk.Legs {
		who := "the hero"
		if len(m.Heroes()) > 1 {
			who = "the " + leg.Hero.String() + " hero"
		}
		first, last := m.At(leg.Route[0]), len(leg.Route)-1
		goal := placeName(m.At(leg.Route[last]))
		for i, at := range leg.Route {
			var event string
			switch {
			case i == 0 && first.Kind == maze.Entrance:
				event = fmt.Sprintf("%s enters at %v", who, at)
			case i == 0 && first.Kind == maze.TeleportOut:
				event = fmt.Sprintf("teleport %d throws %s to %v, and is spent", first.N, who, at)
			case i == last:
				event = fmt.Sprintf("%s reaches %s at %v", who, goal, at)
			case i > 0 && (steps+i)%stride == 0:
				event = fmt.Sprintf("%s is at %v, %s from %s", who, at, figure.Count(last-i, "step"), goal)
			default:
				continue
			}
			picture := base.With(legs(m, walk.Legs, "route", steps+i), Marks("hero", Pawn(leg.Hero), at))
			s.Add(picture, fmt.Sprintf("Step %d: %s.", steps+i, event))
		}
		steps += last
	}
	return s, nil
}

func placeName(t maze.Tile) string {
	switch t.Kind {
	case maze.Treasure:
		return "the treasure"
	case maze.TeleportIn:
		return fmt.Sprintf("teleport %d", t.N)
	default:
		return t.String()
	}
}
