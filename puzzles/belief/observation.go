package belief

import (
	"fmt"
	"slices"
	"strings"
)

// An Observation is what the keeper learns at one step. The zero value is a
// step at which nothing is seen.
type Observation struct{ clues []clue }

// A clue has some probability in each room: by chance if that is set, and
// else inside for the rooms listed and outside for all others.
type clue struct {
	words           string // %s stands for the rooms, unless chance is set
	rooms           []int
	inside, outside float64
	chance          func(room int) float64
}

func watch(words string, rooms []int, inside, outside float64) Observation {
	return Observation{[]clue{{words: words, rooms: slices.Clone(rooms), inside: inside, outside: outside}}}
}

// Nothing is a step at which the keeper learns nothing.
func Nothing() Observation { return Observation{} }

// Miss is a search of the rooms that does not find the hero.
func Miss(rooms ...int) Observation {
	if len(rooms) == 0 {
		return Nothing()
	}
	return watch("not in %s", rooms, 0, 1)
}

// Hit is a search that finds the hero in one of the rooms.
func Hit(rooms ...int) Observation { return watch("seen in %s", rooms, 1, 0) }

// Plate is the reading of a pressure plate that lies under the rooms. It does
// not tell them apart.
func Plate(pressed bool, rooms ...int) Observation {
	if pressed {
		return watch("the plate under %s is pressed", rooms, 1, 0)
	}
	return watch("the plate under %s is still", rooms, 0, 1)
}

// A Sensor watches some rooms and makes mistakes. Unless a rate is 0 or 1, its
// readings change the probabilities and leave every history alive.
type Sensor struct {
	Rooms      []int
	Detects    float64 // the chance that it rings with the hero in its rooms
	FalseAlarm float64 // the chance that it rings with the hero elsewhere
}

// Reading is the observation that the sensor rang, or did not.
func (s Sensor) Reading(rang bool) Observation {
	if rang {
		return watch("the sensor on %s rings", s.Rooms, s.Detects, s.FalseAlarm)
	}
	return watch("the sensor on %s is silent", s.Rooms, 1-s.Detects, 1-s.FalseAlarm)
}

// Where is the news that the hero's room passes a test. The test may be asked
// again later, and must give the same answers.
func Where(words string, test func(room int) bool) Observation {
	return Likelihood(words, func(room int) float64 {
		if test(room) {
			return 1
		}
		return 0
	})
}

// Likelihood is any observation at all: chance gives the probability of making
// it if the hero is in a room. As with [Where], its answers must not change.
func Likelihood(words string, chance func(room int) float64) Observation {
	return Observation{[]clue{{words: words, chance: chance}}}
}

// And returns two independent observations, made at the same step.
func (o Observation) And(other Observation) Observation {
	return Observation{slices.Concat(o.clues, other.clues)}
}

// String describes the observation, with rooms by number.
func (o Observation) String() string { return o.describe(new(Rooms)) }

func (o Observation) describe(r *Rooms) string {
	if len(o.clues) == 0 {
		return "nothing seen"
	}
	const mostNamed = 8
	parts := make([]string, len(o.clues))
	for i, c := range o.clues {
		switch {
		case c.chance != nil:
			parts[i] = c.words
		case len(c.rooms) == 0 || len(c.rooms) > mostNamed:
			parts[i] = fmt.Sprintf(c.words, fmt.Sprintf("%d rooms", len(c.rooms)))
		default:
			parts[i] = fmt.Sprintf(c.words, r.Names(c.rooms...))
		}
	}
	return strings.Join(parts, "; ")
}

func (o Observation) watched() []int {
	var rooms []int
	for _, c := range o.clues {
		rooms = append(rooms, c.rooms...)
	}
	slices.Sort(rooms)
	return slices.Compact(rooms)
}

// chances returns the probability of the observation in each room.
func (o Observation) chances(r *Rooms) ([]wide, error) {
	all := slices.Repeat([]wide{{m: 1}}, r.Len())
	for _, c := range o.clues {
		if err := r.check(c.rooms); err != nil {
			return nil, err
		}
		if !isChance(c.inside) || !isChance(c.outside) {
			return nil, fmt.Errorf("%s: a sensor's rates must be from 0 to 1", o.describe(r))
		}
		listed := make([]bool, r.Len())
		for _, room := range c.rooms {
			listed[room] = true
		}
		for room := range all {
			p := c.outside
			if c.chance != nil {
				if p = c.chance(room); !isChance(p) {
					return nil, fmt.Errorf("%q has probability %v in room %s, which is not from 0 to 1", c.words, p, r.Name(room))
				}
			} else if listed[room] {
				p = c.inside
			}
			if p != 1 {
				all[room] = all[room].times(widen(p))
			}
		}
	}
	return all, nil
}

func isChance(p float64) bool { return p >= 0 && p <= 1 }
