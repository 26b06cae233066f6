package knowledge

import (
	"fmt"
	"slices"
	"strings"
)

// An Agent is someone who sees part of the world and reasons without fault.
// Everyone knows which part that is.
type Agent[W any] struct{ *sight[W] }

type sight[W any] struct {
	name     string
	divide   func([]W) partition
	describe func(W) string
}

// Sees returns an agent who cannot tell apart worlds that give the same view.
// A view that is a small int is the fastest.
func Sees[W any, V comparable](name string, view func(W) V) Agent[W] {
	if view == nil {
		return Agent[W]{}
	}
	return Agent[W]{&sight[W]{
		name:     name,
		divide:   func(worlds []W) partition { return partitionBy(worlds, view) },
		describe: func(w W) string { return fmt.Sprint(view(w)) },
	}}
}

// String returns the agent's name.
func (a Agent[W]) String() string {
	if a.sight == nil {
		return "an empty Agent"
	}
	return a.name
}

func (a Agent[W]) knowing(what string, about []Agent[W], judge func(*moment[W], partition) set) Claim[W] {
	if a.sight == nil {
		return Claim[W]{}
	}
	return newClaim(a.name+" knows "+what, a.name+" does not know "+what, slices.Concat([]Agent[W]{a}, about),
		func(m *moment[W]) set { return judge(m, m.partition(a.sight)) })
}

// Knows is the claim that c holds in every world that the agent thinks possible.
func (a Agent[W]) Knows(c Claim[W]) Claim[W] {
	if c.empty() {
		return c
	}
	return a.knowing("that "+c.words, c.agents, func(m *moment[W], p partition) set {
		holds := m.where(c)
		return holds.less(m.alike(p, holds, m.left.less(holds)))
	})
}

// KnowsWhether is the claim that the agent knows c, or knows that it is false.
func (a Agent[W]) KnowsWhether(c Claim[W]) Claim[W] {
	if c.empty() {
		return c
	}
	return a.knowing("whether "+c.words, c.agents, func(m *moment[W], p partition) set {
		return m.unanimous(p, m.where(c))
	})
}

// KnowsAnswer is the claim that the agent knows which world is the true one.
func (a Agent[W]) KnowsAnswer() Claim[W] {
	return a.knowing("the answer", nil, func(m *moment[W], p partition) set {
		sizes, alone := m.marks.fresh(p), newSet(len(m.worlds))
		for world := range m.left.all {
			sizes[p.of[world]] = min(2, sizes[p.of[world]]+1)
		}
		for world := range m.left.all {
			if sizes[p.of[world]] == 1 {
				alone.add(world)
			}
		}
		return alone
	})
}

// KnowsValue is the claim that the agent knows one thing about the world, such
// as "the month": it is the same in all the worlds that the agent thinks possible.
func KnowsValue[W any, V comparable](a Agent[W], what string, value func(W) V) Claim[W] {
	if value == nil {
		return Claim[W]{}
	}
	thing := Sees(what, value)
	return a.knowing(what, nil, func(m *moment[W], p partition) set {
		values := m.partition(thing.sight).of
		first, dissent := slices.Repeat([]int32{-1}, p.classes), newSet(len(m.worlds))
		for world := range m.left.all {
			if seen := &first[p.of[world]]; *seen < 0 {
				*seen = values[world]
			} else if *seen != values[world] {
				dissent.add(world)
			}
		}
		return m.left.less(m.alike(p, m.left, dissent))
	})
}

// EveryoneKnows is the claim that each of the agents knows c.
func EveryoneKnows[W any](c Claim[W], agents ...Agent[W]) Claim[W] {
	each := make([]Claim[W], len(agents))
	for i, a := range agents {
		each[i] = a.Knows(c)
	}
	return All(each...).Saying("each of " + names(agents) + " knows that " + c.String())
}

// CommonKnowledge is the claim that the agents all know c, all know that they
// all know it, and so on without end: no chain of worlds, each like the last
// to some agent, leads to one where c fails.
func CommonKnowledge[W any](c Claim[W], agents ...Agent[W]) Claim[W] {
	if c.empty() || slices.Contains(agents, Agent[W]{}) {
		return Claim[W]{}
	}
	words := " common knowledge among " + names(agents) + " that " + c.words
	return newClaim("it is"+words, "it is not"+words, slices.Concat(agents, c.agents), func(m *moment[W]) set {
		// Union-find joins the worlds that such chains connect.
		leader := make([]int32, len(m.worlds))
		for world := range leader {
			leader[world] = int32(world)
		}
		find := func(world int32) int32 {
			for ; leader[world] != world; world = leader[world] {
				leader[world] = leader[leader[world]]
			}
			return world
		}
		for _, a := range agents {
			p := m.partition(a.sight)
			first := slices.Repeat([]int32{-1}, p.classes)
			for world := range m.left.all {
				if seen := &first[p.of[world]]; *seen < 0 {
					*seen = int32(world)
				} else {
					leader[find(int32(world))] = find(*seen)
				}
			}
		}
		for world := range m.left.all {
			leader[world] = find(int32(world))
		}
		holds := m.where(c)
		return holds.less(m.alike(partition{leader, len(leader)}, holds, m.left.less(holds)))
	})
}

func names[W any](agents []Agent[W]) string {
	list := make([]string, len(agents))
	for i, a := range agents {
		list[i] = a.String()
	}
	return strings.Join(list, ", ")
}
