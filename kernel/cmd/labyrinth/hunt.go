package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
	"github.com/labyrinth-keeper/labyrinth/kernel/chart"
	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func init() { register(newHuntCommand) }

// A hunter is one run of the hunt command.
type hunter struct {
	searchers     int
	mayStay, json bool
	time          timeFlag
	work          int64
	schedule      string
	replay        pageFile
	out           figureFiles
}

func newHuntCommand() *cobra.Command {
	h := new(hunter)
	cmd := &cobra.Command{
		Use:   "hunt FILE",
		Short: "Find the shortest schedule that is sure to catch an unseen hero",
		Long: `Find the shortest schedule that is sure to catch an unseen hero, or prove that
there is none. FILE is a board, which needs no entrance or treasure; - is
standard input.

The hero starts on any tile that is not rock. Each round the searchers look at
one tile each, anywhere, and then he must move to a neighbour. At a limit, or
on Ctrl-C, the best schedule so far is printed, with what is proven.`,
		Example: `  labyrinth hunt yard.txt --replay hunt.html
  labyrinth hunt yard.txt --searchers 2 --json
  echo ..... | labyrinth hunt - --schedule "0,1; 0,2; 0,3"`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return h.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.IntVar(&h.searchers, "searchers", 0, "search `N` tiles a round (default: the fewest that win)")
	flags.BoolVar(&h.mayStay, "may-stay", false, "let the hero stay where he is")
	flags.Var(&h.time, "time", "stop after this long; lifts the default work limit")
	flags.Int64Var(&h.work, "work", belief.DefaultWork, "stop after `N` units of work; 0 is no limit")
	flags.StringVar(&h.schedule, "schedule", "", "test these `ROUNDS` and show a walk that escapes: \"0,1 1,0; 1,1 0,2\"")
	flags.BoolVar(&h.json, "json", false, "print one JSON object")
	flags.Var(&h.out, "out", "save the chart of surviving histories as .svg, .png or .pdf (may be repeated)")
	flags.Var(&h.replay, "replay", "save an HTML `FILE` that steps through the hunt")
	for _, other := range []string{"searchers", "time", "work"} {
		cmd.MarkFlagsMutuallyExclusive("schedule", other)
	}
	return cmd
}

type huntJSON struct {
	Status       string       `json:"status"`
	Stopped      string       `json:"stopped,omitempty"`
	Searchers    int          `json:"searchers"`
	Rounds       *int         `json:"rounds"` // null unless the schedule is sure to win
	Schedule     [][]maze.Pos `json:"schedule"`
	Histories    []string     `json:"histories"`
	MinSearchers int          `json:"min_searchers,omitempty"`
	MinRounds    int          `json:"min_rounds,omitempty"`
	Refuges      [][]maze.Pos `json:"refuges,omitempty"`
	Escape       []maze.Pos   `json:"escape,omitempty"`
	Seconds      float64      `json:"seconds,omitempty"`
}

// A huntReport is an answer in all its forms.
type huntReport struct {
	huntJSON
	verdict string
	trace   *belief.Trace // nil if there is no schedule
	escapes []belief.History
}

func (h *hunter) run(cmd *cobra.Command, path string) error {
	switch {
	case cmd.Flags().Changed("searchers") && h.searchers < 1:
		return usagef("--searchers must be at least 1, not %d", h.searchers)
	case h.work < 0:
		return usagef("--work cannot be negative")
	case h.time.Duration > 0 && !cmd.Flags().Changed("work"):
		h.work = 0
	}
	m, err := readMaze(cmd, path, false)
	if err != nil {
		return err
	}
	rooms, err := belief.FromMaze(m)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	rule, answer := belief.MustMove, h.find
	if h.mayStay {
		rule = belief.MayStay
	}
	if cmd.Flags().Changed("schedule") {
		answer = h.test
	}
	r, err := answer(cmd, rule(rooms))
	if err != nil {
		return err
	}
	r.Schedule, r.Histories = [][]maze.Pos{}, []string{}
	if r.trace != nil {
		for _, step := range r.trace.Steps {
			r.Schedule, r.Histories = append(r.Schedule, rooms.Tiles(step.Watched...)), append(r.Histories, step.Histories.String())
		}
		if r.trace.RuledOutAt > 0 {
			r.Rounds = &r.trace.RuledOutAt
		}
	}
	if h.json {
		err = printJSON(cmd, r.huntJSON)
	} else {
		err = r.print(cmd.OutOrStdout())
	}
	return errors.Join(err, h.save(cmd, r))
}

func (h *hunter) find(cmd *cobra.Command, hero *belief.Hero) (huntReport, error) {
	progress := newProgressLine(cmd)
	defer progress.clear()
	ctx := belief.WithProgress(cmd.Context(), func(p belief.Progress) { progress.printf("%v", p) })
	hunt, err := hero.Hunt(ctx, h.searchers, belief.WorkLimit(h.work), belief.TimeLimit(h.time.Duration))
	if err != nil {
		return huntReport{}, err
	}
	r := huntReport{verdict: hunt.String(), huntJSON: huntJSON{
		Status: string(hunt.Status), Stopped: hunt.Stopped, Searchers: hunt.Searchers,
		MinSearchers: hunt.MinSearchers, MinRounds: hunt.MinRounds, Seconds: hunt.Seconds,
	}}
	if hunt.Status == belief.Impossible {
		for _, refuge := range hunt.Refuges {
			r.Refuges = append(r.Refuges, hero.Rooms().Tiles(refuge...))
		}
	}
	if hunt.Rounds > 0 {
		r.trace, err = hunt.Trace()
	}
	return r, err
}

func (h *hunter) test(cmd *cobra.Command, hero *belief.Hero) (huntReport, error) {
	schedule, err := hero.Rooms().ParseSchedule(h.schedule)
	if err != nil {
		return huntReport{}, fmt.Errorf("--schedule: %w", err)
	}
	r := huntReport{huntJSON: huntJSON{Searchers: schedule.Searchers()}}
	if r.trace, err = hero.TrackContext(cmd.Context(), schedule.Misses()...); err != nil {
		return r, err
	}
	if rounds := r.trace.RuledOutAt; rounds > 0 {
		r.Status, r.verdict = string(belief.Feasible), "this schedule will catch the hero within "+figure.Count(rounds, "round")
		return r, nil
	}
	walk, err := r.trace.Likeliest()
	r.Status, r.verdict = "escapes", "the hero can escape, by "+walk.String()
	r.escapes, r.Escape = []belief.History{walk}, hero.Rooms().Tiles(walk.Rooms...)
	return r, err
}

func (r huntReport) print(w io.Writer) error {
	var text strings.Builder
	if r.trace != nil {
		searches, width := make([]string, len(r.Schedule)), len("search")
		for i, tiles := range r.Schedule {
			searches[i] = maze.FormatWalls(tiles)
			width = max(width, len(searches[i]))
		}
		fmt.Fprintf(&text, "round  %-*s  tiles left  histories\n", width, "search")
		for i, step := range r.trace.Steps {
			fmt.Fprintf(&text, "%5d  %-*s  %10d  %s\n", step.Number, width, searches[i], step.Possible, board.BigCount(step.Histories))
		}
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &text, r.verdict)
	return err
}

func (h *hunter) save(cmd *cobra.Command, r huntReport) error {
	if r.trace == nil {
		if len(h.out) > 0 || h.replay != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), "nothing saved: there is no schedule to draw")
		}
		return nil
	}
	return errors.Join(h.out.save(cmd, func() figure.Figure { return figure.Plot(chart.Histories(r.trace)) }),
		h.replay.save(cmd, func() (*board.Stepper, error) { return board.Beliefs(r.trace, r.escapes...) }))
}
