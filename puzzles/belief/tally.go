package belief

import (
	"math/big"
	"slices"
)

// A tally holds, for each room, how many walks end there and their joint
// probability. Looking back, it holds the same of the walks that start there.
// Tallies share their digits, so a count is never changed in place.
type tally struct {
	counts  []big.Int
	weights []wide
}

func newTally(rooms int) tally { return tally{make([]big.Int, rooms), make([]wide, rooms)} }

// gather moves every walk one step: each room adds up its sources.
func (t tally) gather(sources [][]choice) tally {
	next := newTally(len(t.counts))
	// One allocation holds all the digits. A sum has at most one word more than
	// its longest term, and big.Int.Add wants one to spare.
	sizes, words := make([]int32, len(sources)), 0
	for room, from := range sources {
		longest := 0
		for _, c := range from {
			longest = max(longest, len(t.counts[c.room].Bits()))
		}
		if longest > 0 {
			sizes[room] = int32(longest + 2)
			words += longest + 2
		}
	}
	digits := make([]big.Word, words)
	for room, from := range sources {
		size := sizes[room]
		if size == 0 {
			continue
		}
		count, weight := next.counts[room].SetBits(digits[:0:size]), wide{}
		digits = digits[size:]
		for i, c := range from {
			switch {
			case i == 1: // the first two in one pass
				count.Add(&t.counts[from[0].room], &t.counts[c.room])
			case i > 1 || len(from) == 1:
				count.Add(count, &t.counts[c.room])
			}
			weight = weight.plus(t.weights[c.room].times(c.chance))
		}
		next.weights[room] = weight
	}
	return next
}

// sift weighs the walks by an observation and drops those that it rules out.
func (t tally) sift(chances []wide) tally {
	next := tally{slices.Clone(t.counts), make([]wide, len(chances))}
	for room, chance := range chances {
		if chance.m == 0 {
			next.counts[room] = big.Int{}
		} else {
			next.weights[room] = t.weights[room].times(chance)
		}
	}
	return next
}

func (t tally) total() *big.Int {
	sum := new(big.Int)
	for room := range t.counts {
		sum.Add(sum, &t.counts[room])
	}
	return sum
}
