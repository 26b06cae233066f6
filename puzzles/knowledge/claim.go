package knowledge

import (
	"slices"
	"strings"
)

// A Claim is true in some worlds and false in the others. Which ones may
// depend on the worlds that are left, so it can change with each announcement.
//
// The zero Claim is empty, and so is any that is made from it or from the zero
// [Agent]. It holds in no world, and calls that return an error refuse it.
type Claim[W any] struct{ *formula[W] }

func (c Claim[W]) empty() bool { return c.formula == nil }

type formula[W any] struct {
	words, denial string
	agents        []Agent[W]           // those that it mentions, in order
	judge         func(*moment[W]) set // the worlds left in which it holds
}

func newClaim[W any](words, denial string, agents []Agent[W], judge func(*moment[W]) set) Claim[W] {
	return Claim[W]{&formula[W]{shorten(words), shorten(denial), distinct(agents), judge}}
}

// shorten keeps the words of a claim that uses another twice from doubling at each level.
func shorten(words string) string {
	const longest = 400
	if len(words) <= longest {
		return words
	}
	return strings.ToValidUTF8(words[:longest], "") + "…"
}

func distinct[W any](agents []Agent[W]) []Agent[W] {
	var each []Agent[W]
	for _, a := range agents {
		if !slices.Contains(each, a) {
			each = append(each, a)
		}
	}
	return each
}

func denial(words string) string { return "it is false that " + words }

// Fact is a claim about the world alone. The test is asked once for each world.
func Fact[W any](words string, test func(W) bool) Claim[W] {
	if test == nil {
		return Claim[W]{}
	}
	c := newClaim[W](words, denial(words), nil, nil)
	c.judge = func(m *moment[W]) set {
		holds, known := m.facts[c.formula]
		if !known {
			holds = newSet(len(m.worlds))
			for i, w := range m.worlds {
				if test(w) {
					holds.add(i)
				}
			}
			m.facts[c.formula] = holds
		}
		return holds.and(m.left)
	}
	return c
}

// Not is the claim that c is false.
func Not[W any](c Claim[W]) Claim[W] {
	if c.empty() {
		return c
	}
	return newClaim(c.denial, c.words, c.agents, func(m *moment[W]) set { return m.left.less(m.where(c)) })
}

// All is the claim that every one of the claims holds. To announce them one
// after another is not the same, since the first changes what the agents know.
func All[W any](claims ...Claim[W]) Claim[W] {
	return join(claims, ", and ", "anything goes", func(m *moment[W]) set { return m.left }, set.and)
}

// Any is the claim that at least one of the claims holds.
func Any[W any](claims ...Claim[W]) Claim[W] {
	return join(claims, ", or ", "nothing goes", func(m *moment[W]) set { return newSet(len(m.worlds)) }, set.or)
}

func join[W any](claims []Claim[W], link, words string, start func(*moment[W]) set, merge func(set, set) set) Claim[W] {
	claims = slices.Clone(claims)
	var parts []string
	var agents []Agent[W]
	for _, c := range claims {
		if c.empty() {
			return c
		}
		parts, agents = append(parts, c.words), append(agents, c.agents...)
	}
	if len(parts) > 0 {
		words = strings.Join(parts, link)
	}
	return newClaim(words, denial("("+words+")"), agents, func(m *moment[W]) set {
		holds := start(m)
		for _, c := range claims {
			holds = merge(holds, m.where(c))
		}
		return holds
	})
}

// AtFirst is the claim that c was true before any announcement. It is the past
// tense of "I knew that you didn't know": once the other has said so, anyone knows.
func AtFirst[W any](c Claim[W]) Claim[W] {
	if c.empty() {
		return c
	}
	return newClaim("at first "+c.words, "at first "+c.denial, c.agents, func(m *moment[W]) set {
		return m.moment(m.ctx, m.start).where(c).and(m.left)
	})
}

// Saying returns the same claim in other words, for captions.
func (c Claim[W]) Saying(words string) Claim[W] {
	if c.empty() {
		return c
	}
	return newClaim(words, denial(words), c.agents, c.judge)
}

// String returns the claim in words.
func (c Claim[W]) String() string {
	if c.empty() {
		return "an empty Claim"
	}
	return c.words
}
