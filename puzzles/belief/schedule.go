package belief

import (
	"errors"
	"fmt"
	"strings"
)

// A Schedule lists the rooms that are searched in each round.
type Schedule [][]int

// OneByOne returns the schedule of a single searcher.
func OneByOne(rooms ...int) Schedule {
	s := make(Schedule, len(rooms))
	for i, room := range rooms {
		s[i] = []int{room}
	}
	return s
}

// ParseSchedule reads rooms by name. A semicolon or a new line ends a round,
// and spaces part the rooms of one round: "0,1 1,0; 1,1 0,2". A dash alone is
// a round without a search.
func (r *Rooms) ParseSchedule(text string) (Schedule, error) {
	var s Schedule
	for _, round := range strings.FieldsFunc(text, func(c rune) bool { return c == ';' || c == '\n' || c == '\r' }) {
		names := strings.Fields(round)
		if len(names) == 0 {
			continue
		}
		if len(names) == 1 && names[0] == "-" {
			names = nil
		}
		rooms := []int{}
		for _, name := range names {
			room := r.Find(name)
			if room < 0 {
				return nil, fmt.Errorf("round %d: no room is called %q (the first is %q, the last %q)",
					len(s)+1, name, r.Name(0), r.Name(r.Len()-1))
			}
			rooms = append(rooms, room)
		}
		s = append(s, rooms)
	}
	if len(s) == 0 {
		return nil, errors.New("the schedule has no round")
	}
	return s, nil
}

// Searchers returns the most rooms that any round searches.
func (s Schedule) Searchers() int {
	most := 0
	for _, rooms := range s {
		most = max(most, len(rooms))
	}
	return most
}

// Misses returns what the keeper sees for as long as the hero stays free.
func (s Schedule) Misses() []Observation {
	misses := make([]Observation, len(s))
	for i, rooms := range s {
		misses[i] = Miss(rooms...)
	}
	return misses
}

// Search tracks a hero whom every search of the schedule misses. The schedule
// is sure to catch him if the trace's RuledOutAt is not zero.
func (h *Hero) Search(s Schedule) (*Trace, error) { return h.Track(s.Misses()...) }

// Escape returns a walk that the schedule never finds. If there is none, it
// fails with a [*RuledOutError] that names the round by which he is caught.
func (h *Hero) Escape(s Schedule) (History, error) {
	t, err := h.Search(s)
	if err != nil {
		return History{}, err
	}
	return t.Likeliest()
}
