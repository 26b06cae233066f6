package belief

import (
	"cmp"
	"slices"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/limit"
)

// A search goes breadth first through the sets of rooms where the hero may be.
// Three things keep it small:
//
//   - A smaller set is never worse for the keeper. So a set is dropped if it
//     contains one that was reached as early.
//   - The same goes for a set that contains a mirror image of one.
//   - A search helps only by clearing a room, which takes searching every room
//     from which the hero could enter it. Only such groups are tried.
type search struct {
	*ground
	searchers int
	beat      int   // if not zero, the rounds of a schedule in hand
	beam      int   // if not zero, the most sets to keep in a round
	until     int64 // with a beam, the work at which to give up

	round   int // no schedule ends earlier, unless there is a beam
	reached family
	nodes   []node
	words   int // of memory held
}

// A node is where the hero may be before a round's search.
type node struct {
	possible     set
	parent, size int32
}

// mostWords bounds what a search holds, in words of 8 bytes.
const mostWords = 1 << 25

func (s *search) running() bool {
	if s.words > mostWords && s.beam == 0 {
		s.stopped = limit.OutOfMemory
	}
	return s.ground.running(s.searchers, s.round) && (s.beam == 0 || s.work < s.until && s.words <= mostWords)
}

// run returns a schedule, or that the hero surely escapes. It returns neither
// if it was stopped, or found nothing shorter than the schedule to beat.
func (s *search) run() (_ Schedule, lost bool) {
	s.reached = family{work: &s.work}
	moves := newMover(s)
	const nodeWords = 5
	found := []node{{s.start, -1, int32(s.start.size())}}
	for s.round = 1; s.round != s.beat; s.round++ {
		first := len(s.nodes)
		slices.SortStableFunc(found, func(a, b node) int { return cmp.Compare(a.size, b.size) })
		for _, n := range found {
			if int(n.size) <= s.searchers {
				return s.retrace(n), false
			}
			if !s.running() {
				return nil, false
			}
			if (s.beam > 0 && len(s.nodes)-first == s.beam) || s.reached.hasSubsetOf(n.possible) {
				s.words -= len(n.possible) + nodeWords
				continue
			}
			s.nodes = append(s.nodes, n)
			s.remember(n.possible)
		}
		if first == len(s.nodes) {
			return nil, s.beam == 0
		}
		found = found[:0]
		for parent := first; parent < len(s.nodes) && s.round+1 != s.beat; parent++ {
			finished := moves.each(s.nodes[parent].possible, func(next set, _ []int) bool {
				if !s.reached.hasSubsetOf(next) {
					found = append(found, node{slices.Clone(next), int32(parent), int32(next.size())})
					s.words += len(next) + nodeWords
				}
				return true
			})
			if !finished {
				s.round++
				return nil, false
			}
		}
	}
	return nil, false
}

// remember adds a set and its mirror images to those reached.
func (s *search) remember(possible set) {
	s.reached.add(possible)
	image := newSet(len(s.out))
	for _, symmetry := range s.symmetries {
		clear(image)
		for room := range possible.all {
			image.add(symmetry[room])
			s.work++
		}
		if !s.reached.hasSubsetOf(image) {
			s.reached.add(image)
			s.words += 2 * len(image)
		}
	}
}

// retrace returns the searches that lead to a node and then catch the hero.
func (s *search) retrace(n node) Schedule {
	schedule := Schedule{n.possible.list()}
	moves := newMover(s)
	moves.running = func() bool { return true } // a schedule that was found is never lost
	for ; n.parent >= 0; n = s.nodes[n.parent] {
		moves.each(s.nodes[n.parent].possible, func(next set, searched []int) bool {
			if !slices.Equal(next, n.possible) {
				return true
			}
			rooms := append([]int{}, searched...)
			slices.Sort(rooms)
			schedule = append(schedule, rooms)
			return false
		})
	}
	slices.Reverse(schedule)
	return schedule
}

// refuges returns the sets of a lost search that contain no other, smallest first.
func (s *search) refuges() [][]int {
	sets := s.reached.sets(len(s.start))
	slices.SortStableFunc(sets, func(a, b set) int { return cmp.Compare(a.size(), b.size()) })
	least := family{work: &s.work}
	var refuges [][]int
	for _, rooms := range sets {
		if !least.hasSubsetOf(rooms) {
			least.add(rooms)
			refuges = append(refuges, rooms.list())
		}
	}
	return refuges
}
