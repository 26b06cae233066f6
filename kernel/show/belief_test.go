package show

import (
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/knowledge"
)

func TestItShowsBeliefAndKnowledge(t *testing.T) {
	hall, ring := belief.MustMove(Must(belief.Path(5))), belief.MustMove(Must(belief.Cycle(5)))
	trace, siege, cheryl := Must(hall.Search(belief.OneByOne(1, 2))), Must(belief.Besiege(corridor)), Must(knowledge.Cheryl())
	for i, c := range []struct {
		v    any
		want string
	}{
		{ring.Rooms(), "5 rooms joined by doors"},
		{hall, "a hero who must move"},
		{hall.Start(), "5 histories in 5 rooms"},
		{trace, "Step 2: not in 2. 5 histories"},
		{Must(trace.Hindsight()), "in hindsight"},
		{trace.Steps, "not in 2</td>"},
		{trace.Steps[0], "not in 1</td>"},
		{trace.List(9), "4 3</td>"},
		{Must(trace.Likeliest()), "<img"},
		{Must(ring.Escape(belief.OneByOne(0, 1))), "Step 2: not in 1"},
		{belief.OneByOne(3), "[3]</td>"},
		{belief.Miss(3), "not in 3"},
		{Must(hall.Hunt(t.Context(), 1)), "No history survives"},
		{Must(ring.Hunt(t.Context(), 1)), "The proof is 1 refuge"},
		{Must(ring.Hunt(t.Context(), 1, belief.WorkLimit(1))), "unknown whether"},
		{siege, "No walls: 4 steps"},
		{siege.Stages[0], "shortest routes</th>"},
		{cheryl, "1 world left, July 16"},
		{cheryl.After(0), `<img alt="Of 10 worlds`},
		{cheryl.Story(), "1 world left, July 16"},
	} {
		p := newPage(t)
		if It(c.v); p.failed || !strings.Contains(p.String(), c.want) {
			t.Errorf("%d, a %T: want %q, got %s %.300s", i, c.v, c.want, &p.stderr, p)
		}
	}
}

func TestCheckSchedule(t *testing.T) {
	hero := belief.MustMove(Must(belief.Path(3)))
	for schedule, want := range map[string]string{
		"1; 1":    "no schedule is shorter",
		"0; 1; 1": "It can be done in 2",
		"0; 1; 2": "escape, by the walk 1 0 1",
		"1 1":     "a semicolon ends a round",
		"1; x":    "round 2: no room is called",
		"":        "has no round",
	} {
		p := newPage(t)
		if right := CheckSchedule(hero, 1, schedule); p.failed || right != (schedule == "1; 1") || !strings.Contains(p.String(), want) {
			t.Errorf("%q: %v, %s", schedule, right, p.outputs[len(p.outputs)-1])
		}
	}
}
