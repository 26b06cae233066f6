package grundy

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
)

const maxHeaps = 1 << 25

// A Sequence is the values of a heap game for heaps of 0, 1, 2, … tokens.
type Sequence struct {
	Rule   Rule    `json:"rule"`
	Heaps  int     `json:"heaps"`  // how many were asked for
	Values []Value `json:"values"` // fewer than that after a stop

	// From heap Preperiod on, the values repeat every Period heaps, for ever.
	// Period is zero unless a theorem proves that.
	Period    int `json:"period"`
	Preperiod int `json:"preperiod"`

	Stopped Stop    `json:"stopped,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Heaps finds the values of heaps 0 to count-1, and their period if those
// values prove one. A game that splits heaps costs count² steps, unless it has
// a period or few rare heaps (see [Sequence.Rarity]): then it is about linear.
// The largest count is 2²⁵.
func Heaps(ctx context.Context, r Rule, count int, options ...Option) (Sequence, error) {
	set, err := newSettings(0, options)
	switch {
	case err != nil:
		return Sequence{}, err
	case r.name == "":
		return Sequence{}, errNoRule
	case count < 1 || count > maxHeaps:
		return Sequence{}, fmt.Errorf("the number of heaps must be from 1 to %d, not %d", maxHeaps, count)
	}
	m := newMeter(ctx, set)
	m.unit, m.total = "heaps", int64(count)
	s := Sequence{Rule: r, Heaps: count}
	var g []uint16
	if !r.nim {
		h := newHeapSolver(r, count, set.Threads)
		for len(h.g) < count && s.Period == 0 && m.stopped == "" {
			h.extend(min(count, max(64, len(h.g)*3/2)), m)
			s.Period, s.Preperiod = r.provenPeriod(h.g)
		}
		if g = h.g; s.Period == 0 && len(g) < count {
			count, s.Stopped = len(g), m.stopped
		}
	}
	s.Values = make([]Value, count)
	for n := range s.Values {
		switch {
		case r.nim:
			s.Values[n] = Value(n)
		case n < len(g):
			s.Values[n] = Value(g[n])
		default:
			s.Values[n] = s.Values[n-s.Period]
		}
	}
	s.Seconds = m.seconds()
	return s, nil
}

// Value returns the value of heaps side by side. With a proven period they may
// be of any size; otherwise a heap beyond the sequence is unknown.
func (s Sequence) Value(heaps ...int) Value {
	var sum Value
	for _, n := range heaps {
		if s.Period > 0 && n > s.Preperiod {
			n = s.Preperiod + (n-s.Preperiod)%s.Period
		}
		switch {
		case s.Rule.nim:
			sum = xor(sum, Value(n))
		case n < 0 || n >= len(s.Values):
			return Unknown
		default:
			sum = xor(sum, s.Values[n])
		}
	}
	return sum
}

// Losing returns the heaps of value 0.
func (s Sequence) Losing() []int {
	var heaps []int
	for n, v := range s.Values {
		if v == 0 {
			heaps = append(heaps, n)
		}
	}
	return heaps
}

// Distribution counts the heaps of each value.
func (s Sequence) Distribution() Distribution {
	d := Distribution{Name: s.Rule.String(), Of: "heaps", Unknown: int64(s.Heaps - len(s.Values)), Stopped: s.Stopped}
	for _, v := range s.Values {
		d.Add(v)
	}
	return d
}

func (s Sequence) String() string {
	text := fmt.Sprintf("%v, heaps 0 to %d: ", s.Rule, len(s.Values)-1)
	switch {
	case len(s.Values) == 0:
		text = fmt.Sprintf("%v: no heaps", s.Rule)
	case s.Period > 0:
		text += fmt.Sprintf("period %d from heap %d, proven", s.Period, s.Preperiod)
	default:
		text += "no period proven"
	}
	if s.Stopped != "" {
		text += fmt.Sprintf(" (%s: %d more heaps unknown)", s.Stopped, s.Heaps-len(s.Values))
	}
	return text
}

// A Rarity sorts values into two kinds, so that the XOR of two common values
// is rare. In many heap games some mask leaves only a few heaps rare.
type Rarity struct {
	Name   string  `json:"name"`
	Mask   int     `json:"mask"`
	Counts []int64 `json:"counts"` // heaps of each value
	Heaps  []int   `json:"heaps"`  // those whose value is rare
}

// IsRare reports whether v has an even number of the mask's bits.
func (r Rarity) IsRare(v Value) bool { return bits.OnesCount(uint(int(v)&r.Mask))%2 == 0 }

func (r Rarity) String() string {
	if len(r.Heaps) == 0 {
		return r.Name + ": no rare heaps"
	}
	return fmt.Sprintf("%s: mask %b leaves %d heaps rare, the last %d", r.Name, r.Mask, len(r.Heaps), r.Heaps[len(r.Heaps)-1])
}

// Rarity finds the mask that leaves the fewest heaps rare.
func (s Sequence) Rarity() Rarity {
	r := Rarity{Name: s.Rule.String(), Counts: s.Distribution().Counts}
	r.Mask, _ = bestMask(r.Counts)
	for n, v := range s.Values {
		if r.IsRare(v) {
			r.Heaps = append(r.Heaps, n)
		}
	}
	return r
}

// bestMask returns the mask for which the weight of values with an odd number
// of its bits most exceeds that of the others, and by how much. The
// Walsh–Hadamard transform scores all masks at once.
func bestMask(weights []int64) (mask int, lead int64) {
	scores := make([]int64, 1<<bits.Len(uint(max(len(weights), 1)-1)))
	copy(scores, weights)
	for bit := 1; bit < len(scores); bit *= 2 {
		for i := range scores {
			if i&bit == 0 {
				scores[i], scores[i|bit] = scores[i]+scores[i|bit], scores[i]-scores[i|bit]
			}
		}
	}
	least := slices.Min(scores)
	return slices.Index(scores, least), -least
}
