package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/puzzles/game"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A table is one game in progress, of any mode.
type table interface {
	act(request) note
	show(*view)
	link() game.Link
	done() bool
}

func newTable(l game.Link) (table, error) {
	if err := l.Check(); err != nil {
		return nil, err
	}
	switch l.Mode {
	case game.Duel:
		return newDuelTable(l.Maze, l.Walls)
	case game.Hunt:
		return newHuntTable(l.Maze, l.Walls)
	}
	return newWallsTable(l.Maze, l.Walls)
}

// The tabs of the page, in order.
const (
	levelsTab  = "levels"
	endlessTab = "endless"
	ownTab     = "own"
	duelTab    = "duel"
	huntTab    = "hunt"
)

// A shelf holds the games of one tab. One past the last game is the summary
// of the levels, or the form for a maze of one's own.
type shelf struct {
	tables []table
	at     int
}

// A session is everything that one player has going.
type session struct {
	home       string // the link that the page was made for, if any
	tab        string
	shelves    map[string]*shelf
	difficulty int
	seed       uint32
	jobs       int
	searching  *wallsTable // whose job is running
}

func (s *session) reset() {
	*s = session{tab: levelsTab, difficulty: 2, seed: 1, home: s.home, shelves: map[string]*shelf{
		levelsTab: levelShelf(), endlessTab: {}, ownTab: {},
		duelTab: shelfOf(game.Duel, arenas...), huntTab: shelfOf(game.Hunt, grounds...),
	}}
}

func shelfOf(mode game.Mode, mazes ...*maze.Maze) *shelf {
	sh := new(shelf)
	for _, m := range mazes {
		t, err := newTable(game.Link{Mode: mode, Maze: m})
		if err != nil {
			panic(err) // the mazes are ours
		}
		sh.tables = append(sh.tables, t)
	}
	return sh
}

func levelShelf() *shelf {
	var mazes []*maze.Maze
	for _, level := range game.Levels() {
		mazes = append(mazes, level.Maze)
	}
	return shelfOf(game.Walls, mazes...)
}

func (s *session) levels() (levels []*wallsTable) {
	for _, t := range s.shelves[levelsTab].tables {
		levels = append(levels, t.(*wallsTable))
	}
	return levels
}

// current returns the game on the screen, or nil.
func (s *session) current() table {
	if sh := s.shelves[s.tab]; sh.at < len(sh.tables) {
		return sh.tables[sh.at]
	}
	return nil
}

func (s *session) answer(r request, unreadable error) view {
	if s.shelves == nil {
		s.reset()
	}
	var v view
	switch {
	case unreadable != nil:
		v.Note = refusal(unreadable, nil)
	case r.Do == "start":
		v.Note, v.Unread = s.start(r.Saved, r.Text)
	default:
		v.Note = s.act(r)
	}
	s.show(&v)
	return v
}

// start resumes a saved session. Without one, the page opens on its own maze, if it has one.
func (s *session) start(saved, link string) (n note, unread bool) {
	s.home = link
	if saved != "" {
		err := s.restore(saved)
		if err == nil {
			return note{}, false
		}
		s.reset()
		n, unread = refusal(fmt.Errorf("your saved progress %w, so this is a fresh start", err), nil), true
	}
	if link != "" {
		if err := s.open(request{Text: link}); err != nil {
			s.tab, n = ownTab, refusal(err, nil)
		}
	}
	return n, unread
}

func (s *session) act(r request) note {
	sh := s.shelves[s.tab]
	var err error
	switch r.Do {
	case "tab":
		err = s.turnTo(r.Text)
	case "endless":
		err = s.turnTo(endlessTab)
	case "stage":
		if 0 <= r.Index && r.Index < len(s.stages()) {
			sh.at = r.Index
		}
	case "next":
		if s.tab == endlessTab {
			err = s.generate(s.difficulty, s.seed+1)
		} else if sh.at+1 < len(s.stages()) {
			sh.at++
		}
	case "restart":
		s.shelves[levelsTab] = levelShelf()
	case "generate":
		err = s.generateAsked(r)
	case "edit":
		s.tab = ownTab
		s.shelves[ownTab].at = len(s.shelves[ownTab].tables)
	case "back":
		s.shelves[ownTab].at = 0
	case "home":
		err = s.open(request{Text: s.home})
	case "open":
		err = s.open(r)
	case "found":
		if t := s.searching; t != nil && r.Finding != nil && r.Finding.ID == t.job.ID {
			return t.learn(*r.Finding)
		}
	default:
		if t := s.current(); t != nil {
			return t.act(r)
		}
	}
	if err != nil {
		return refusal(err, nil)
	}
	return note{}
}

func (s *session) turnTo(tab string) error {
	sh, ok := s.shelves[tab]
	if !ok {
		return fmt.Errorf("there is no tab called %q", tab)
	}
	if tab == endlessTab && len(sh.tables) == 0 {
		return s.generate(s.difficulty, s.seed)
	}
	s.tab = tab
	return nil
}

func (s *session) generateAsked(r request) error {
	seed := uint64(rand.N(10_000))
	if text := strings.TrimSpace(r.Seed); text != "" {
		var err error
		if seed, err = strconv.ParseUint(text, 10, 32); err != nil {
			return errors.New("a seed is a whole number from 0 to 4294967295")
		}
	}
	return s.generate(r.Difficulty, uint32(seed))
}

func (s *session) generate(difficulty int, seed uint32) error {
	m, err := game.Generate(context.Background(), difficulty, seed)
	if err != nil {
		return err
	}
	s.tab, s.difficulty, s.seed, s.shelves[endlessTab] = endlessTab, difficulty, seed, shelfOf(game.Walls, m)
	return nil
}

const (
	maxPaste     = 1 << 20
	defaultWalls = 5
)

// open starts the player's own game, from a link or a maze.
func (s *session) open(r request) error {
	if len(r.Text) > maxPaste {
		return errors.New("that is over 1 MB of text, too much for a maze that can be played")
	}
	link, err := game.ParseLink(r.Text)
	if errors.Is(err, game.ErrNoLink) {
		if r.Mode == "" {
			return errors.New("this link is damaged: it holds no game")
		}
		link, err = pasted(r)
	}
	if err != nil {
		return err
	}
	t, err := newTable(link)
	if duel, ok := t.(*duelTable); ok && err == nil {
		_, err = duel.winningMoves(duel.now())
	}
	if err != nil {
		return err
	}
	s.tab, s.shelves[ownTab] = ownTab, &shelf{tables: []table{t}}
	return nil
}

func pasted(r request) (game.Link, error) {
	parse := maze.Parse
	if r.Mode == game.Hunt {
		parse = maze.ParseBoard
	}
	m, err := parse(r.Text)
	if err != nil {
		return game.Link{}, err
	}
	budget, named := m.Budget()
	switch text := strings.TrimSpace(r.Budget); {
	case r.Mode == game.Duel:
	case strings.EqualFold(text, "unlimited"):
		budget = maze.Unlimited
	case text != "":
		if budget, err = strconv.Atoi(text); err != nil || budget < 0 {
			return game.Link{}, fmt.Errorf(`%.20q is not a whole number from 0 up, or "unlimited"`, text)
		}
	case r.Mode == game.Hunt:
		budget = -1 // a maze's own budget counts walls, not searchers
	case !named:
		budget = defaultWalls
	}
	return game.Link{Mode: r.Mode, Maze: m.WithBudget(budget)}, nil
}

func (s *session) stages() []stage {
	stages := []stage{}
	if s.tab == endlessTab || s.tab == ownTab {
		return stages
	}
	sh := s.shelves[s.tab]
	for i, t := range sh.tables {
		stages = append(stages, stage{t.link().Maze.Name(), t.done(), i == sh.at})
	}
	if s.tab == levelsTab {
		stages = append(stages, stage{Name: "Results", Current: sh.at == len(sh.tables)})
	}
	return stages
}

var modeNames = map[game.Mode]string{game.Walls: "Your maze", game.Duel: "The wall duel", game.Hunt: "The hunt"}

func (s *session) show(v *view) {
	v.Screen, v.Tab, v.Stages, v.Difficulty, v.Seed = "play", s.tab, s.stages(), s.difficulty, s.seed
	v.Meters, v.Actions = []meter{}, []action{}
	switch t, sh := s.current(), s.shelves[s.tab]; {
	case t != nil:
		t.show(v)
		link := t.link()
		v.Mode, v.Link, v.Eyebrow, v.Title = link.Mode, link.String(), modeNames[link.Mode], cmp.Or(v.Title, "A nameless labyrinth")
		s.showPlace(v, sh, t)
	case s.tab == levelsTab:
		s.showSummary(v)
	default:
		v.Screen, v.Eyebrow, v.Title = "paste", "Your maze", "Bring your own labyrinth"
		if len(sh.tables) > 0 {
			v.Actions = []action{{Do: "back", Label: "Back to your game"}}
		}
		if s.home != "" {
			v.Actions = append(v.Actions, action{Do: "home", Label: "Start this page's maze afresh"})
		}
	}
	v.Job, v.Save = s.job(v.Screen == "summary"), s.save()
}

// showPlace adds what depends on where a game stands among the others.
func (s *session) showPlace(v *view, sh *shelf, t table) {
	next := "Next labyrinth"
	switch s.tab {
	case levelsTab:
		v.Eyebrow, v.Brief = fmt.Sprintf("Labyrinth %d of %d", sh.at+1, len(sh.tables)), game.Levels()[sh.at].Brief
		if sh.at+1 == len(sh.tables) {
			next = "See the results"
		}
	case endlessTab:
		v.Eyebrow = "Endless"
	case ownTab:
		v.Actions = append(v.Actions, action{Do: "edit", Label: "Another maze"})
		return
	default:
		if sh.at+1 == len(sh.tables) {
			return
		}
	}
	if t.done() {
		v.Actions = slices.Insert(v.Actions, 0, action{Do: "next", Label: next, Main: true})
	}
}

// job returns the search that the screen is waiting for. Any other is dropped.
func (s *session) job(summary bool) *job {
	var waiting []*wallsTable
	if t, ok := s.current().(*wallsTable); ok {
		waiting = append(waiting, t)
	} else if summary {
		waiting = s.levels()
	}
	i := slices.IndexFunc(waiting, (*wallsTable).wantsSearch)
	if i < 0 {
		s.searching = nil
		return nil
	}
	if t := waiting[i]; t != s.searching {
		s.jobs++
		s.searching, t.job = t, t.newJob(s.jobs)
	}
	return s.searching.job
}
