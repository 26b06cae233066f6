package knowledge_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/knowledge"
)

// A meaning is a claim as a textbook defines it: true or false in one world,
// given the worlds that are left.
type meaning func(left []int, world int) bool

// A cast is a random set of agents over the worlds 0 to n-1.
type cast struct {
	*rand.Rand
	worlds []int
	views  [][]int
	agents []knowledge.Agent[int]
}

func newCast(seed uint64) *cast {
	c := &cast{Rand: rand.New(rand.NewPCG(seed, 0))}
	c.worlds = c.Perm(1 + c.IntN(12) + 60*int(seed%8/7)) // some span two words
	for i := range 3 {
		view := c.table(1 + c.IntN(len(c.worlds)))
		c.views = append(c.views, view)
		c.agents = append(c.agents, []knowledge.Agent[int]{
			knowledge.Sees("small", func(w int) int { return view[w] }),
			knowledge.Sees("large", func(w int) int { return view[w]<<40 - 5 }),
			knowledge.Sees("text", func(w int) string { return fmt.Sprint(view[w]) }),
		}[i])
	}
	return c
}

func (c *cast) table(values int) []int {
	table := make([]int, len(c.worlds))
	for i := range table {
		table[i] = c.IntN(values)
	}
	return table
}

func (c *cast) claim(depth int) (knowledge.Claim[int], meaning) {
	i, j := c.IntN(3), c.IntN(3)
	knows := func(agent int, m meaning) meaning {
		return func(left []int, w int) bool {
			return !slices.ContainsFunc(left, func(v int) bool { return c.views[agent][v] == c.views[agent][w] && !m(left, v) })
		}
	}
	if depth == 0 {
		table := c.table(4)
		switch c.IntN(4) {
		case 0:
			return c.agents[i].KnowsAnswer(), func(left []int, w int) bool {
				return knows(i, func(_ []int, v int) bool { return v == w })(left, w)
			}
		case 1:
			return knowledge.KnowsValue(c.agents[i], "it", func(w int) int { return table[w] }), func(left []int, w int) bool {
				return knows(i, func(_ []int, v int) bool { return table[v] == table[w] })(left, w)
			}
		}
		return knowledge.Fact("fact", func(w int) bool { return table[w] > 0 }), func(_ []int, w int) bool { return table[w] > 0 }
	}
	p, pm := c.claim(depth - 1)
	q, qm := c.claim(c.IntN(depth))
	not := func(left []int, w int) bool { return !pm(left, w) }
	switch c.IntN(8) {
	case 0:
		return knowledge.Not(p), not
	case 1:
		return knowledge.All(p, q), func(left []int, w int) bool { return pm(left, w) && qm(left, w) }
	case 2:
		return knowledge.Any(p, q), func(left []int, w int) bool { return pm(left, w) || qm(left, w) }
	case 3:
		return c.agents[i].Knows(p), knows(i, pm)
	case 4:
		return c.agents[i].KnowsWhether(p), func(left []int, w int) bool { return knows(i, pm)(left, w) || knows(i, not)(left, w) }
	case 5:
		return knowledge.AtFirst(p), func(_ []int, w int) bool { return pm(c.worlds, w) }
	case 6:
		return knowledge.EveryoneKnows(p, c.agents[i], c.agents[j]), func(left []int, w int) bool {
			return knows(i, pm)(left, w) && knows(j, pm)(left, w)
		}
	}
	return knowledge.CommonKnowledge(p, c.agents[i], c.agents[j]), func(left []int, w int) bool {
		reached := []int{w}
		for at := 0; at < len(reached); at++ {
			u := reached[at]
			if !pm(left, u) {
				return false
			}
			for _, v := range left {
				if (c.views[i][u] == c.views[i][v] || c.views[j][u] == c.views[j][v]) && !slices.Contains(reached, v) {
					reached = append(reached, v)
				}
			}
		}
		return true
	}
}

func TestAnnouncementsMatchTheDefinitions(t *testing.T) {
	telling := 0
	for seed := range uint64(1500) {
		c := newCast(seed)
		p, left := must(knowledge.New(c.worlds)), c.worlds
		for n := range 3 {
			claim, means := c.claim(c.IntN(4))
			next := slices.DeleteFunc(slices.Clone(left), func(w int) bool { return !means(left, w) })
			if got := p.Where(claim); !slices.Equal(got, next) {
				t.Fatalf("seed %d: %q holds in %v, want %v", seed, claim, got, next)
			}
			if len(next) > 0 && len(next) < len(left) {
				telling++
			}
			p = p.Announce(claim)
			same(t, "worlds left", p.Worlds(), next)
			same(t, "worlds before", p.After(n).Worlds(), left)
			left = next
		}
	}
	if telling < 1000 {
		t.Errorf("only %d announcements struck some worlds and left others", telling)
	}
}

// Two generals: each acknowledgement adds one level of "everyone knows", and
// none makes common knowledge. Each level uses the one below twice.
func TestDeepNestingStaysCheap(t *testing.T) {
	const messages = 500
	delivered := make([]int, messages+1)
	for i := range delivered {
		delivered[i] = i
	}
	a := knowledge.Sees("A", func(n int) int { return n / 2 })
	b := knowledge.Sees("B", func(n int) int { return (n + 1) / 2 })
	p := must(knowledge.New(delivered))
	arrived := knowledge.Fact("the order arrived", func(n int) bool { return n > 0 })
	claim := arrived
	for range 400 {
		claim = knowledge.All(a.Knows(claim), b.Knows(claim))
	}
	same(t, "least messages for 400 levels", p.Where(claim)[0], 401)
	same(t, "common knowledge", p.Where(knowledge.CommonKnowledge(arrived, a, b)), nil)
}

func TestBranchesDoNotDisturbEachOther(t *testing.T) {
	above := func(n int) knowledge.Claim[int] { return knowledge.Fact("above", func(w int) bool { return w > n }) }
	p := must(knowledge.New([]int{1, 2, 3, 4, 5}, above(1), above(2)))
	p.After(1).Announce(above(4))
	same(t, "counts", p.Counts(), []int{5, 4, 3})
}

func TestStory(t *testing.T) {
	var s knowledge.Story
	if err := json.Unmarshal(must(json.Marshal(must(knowledge.Cheryl()))), &s); err != nil {
		t.Fatal(err)
	}
	same(t, "struck by", s.StruckBy, []int{1, 1, 1, 1, 1, 2, 0, 2, 3, 3})
	same(t, "rows", s.Views[0].Sights, []string{"May", "June", "July", "August"})
	same(t, "columns", s.Views[1].Sights, []string{"14", "15", "16", "17", "18", "19"})
	same(t, "column of July 16", s.Views[1].Of[6], 2)
}
