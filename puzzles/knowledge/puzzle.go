package knowledge

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
)

const maxWorlds = 1 << 24

// A Puzzle is some worlds and the announcements made so far. It never changes:
// its methods return another, so one opening can be carried on in several ways.
type Puzzle[W comparable] struct {
	*universe[W]
	title  string
	said   []Claim[W]
	left   []set // before the first announcement and after each
	layout []Agent[W]
}

// New returns the puzzle of the worlds, after the announcements in turn. They
// may leave no world, which is no error here: see [Puzzle.Answer].
func New[W comparable](worlds []W, announcements ...Claim[W]) (*Puzzle[W], error) {
	if len(worlds) == 0 || len(worlds) > maxWorlds {
		return nil, fmt.Errorf("a puzzle has from 1 to %d worlds, not %d", maxWorlds, len(worlds))
	}
	if first, again, found := repeated(worlds); found {
		return nil, fmt.Errorf("the world %v is listed twice, at %d and %d", worlds[again], first, again)
	}
	all := newSet(len(worlds))
	for i := range worlds {
		all.add(i)
	}
	u := &universe[W]{worlds: slices.Clone(worlds), start: all, facts: map[*formula[W]]set{}, views: map[*sight[W]]partition{}}
	return (&Puzzle[W]{universe: u, left: []set{all}}).AnnounceContext(context.Background(), announcements...)
}

// repeated finds a world that is listed twice. A table of places, unlike a map
// of worlds, fits the processor's cache.
func repeated[W comparable](worlds []W) (first, again int, found bool) {
	seed, places := maphash.MakeSeed(), make([]int32, 2<<bits.Len(uint(len(worlds)-1))) // each one more than it is
	mask := uint64(len(places) - 1)
	for i, w := range worlds {
		slot := maphash.Comparable(seed, w) & mask
		for ; places[slot] != 0; slot = (slot + 1) & mask {
			if first := int(places[slot] - 1); worlds[first] == w {
				return first, i, true
			}
		}
		places[slot] = int32(i + 1)
	}
	return 0, 0, false
}

func (p *Puzzle[W]) now() set { return p.left[len(p.left)-1] }

func (p *Puzzle[W]) judge(ctx context.Context, c Claim[W]) set {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.moment(ctx, p.now()).where(c)
}

// Announce returns the puzzle after more announcements, one after another.
func (p *Puzzle[W]) Announce(claims ...Claim[W]) *Puzzle[W] {
	return p.announce(context.Background(), claims)
}

// AnnounceContext is like [Puzzle.Announce], for millions of worlds. If the
// context ends, it stops within a few passes over them, and returns the puzzle
// after the announcements that it finished, with the context's error.
func (p *Puzzle[W]) AnnounceContext(ctx context.Context, claims ...Claim[W]) (*Puzzle[W], error) {
	if i := slices.IndexFunc(claims, Claim[W].empty); i >= 0 {
		return nil, fmt.Errorf("announcement %d is an empty Claim, or is made from an empty Claim or Agent", len(p.said)+i+1)
	}
	next := p.announce(ctx, claims)
	if done := len(next.said); done < len(p.said)+len(claims) {
		return next, fmt.Errorf("announcement %d: %w", done+1, ctx.Err())
	}
	return next, nil
}

func (p *Puzzle[W]) announce(ctx context.Context, claims []Claim[W]) *Puzzle[W] {
	next := *p
	next.said, next.left = slices.Clone(p.said), slices.Clone(p.left)
	for _, c := range claims {
		left := next.judge(ctx, c)
		if ctx.Err() != nil {
			break
		}
		next.said, next.left = append(next.said, c), append(next.left, left)
	}
	return &next
}

// After returns the puzzle as it stood after its first n announcements, or
// after all of them if there are fewer.
func (p *Puzzle[W]) After(n int) *Puzzle[W] {
	n = max(0, min(n, len(p.said)))
	earlier := *p
	earlier.said, earlier.left, earlier.layout = p.said[:n], p.left[:n+1], p.arrangement()
	return &earlier
}

// Worlds returns the worlds that are left.
func (p *Puzzle[W]) Worlds() []W { return p.list(p.now()) }

// Where returns the worlds left in which a claim now holds, without announcing it.
func (p *Puzzle[W]) Where(c Claim[W]) []W { return p.list(p.judge(context.Background(), c)) }

// Holds reports whether a world is left, and the claim is now true in it.
func (p *Puzzle[W]) Holds(c Claim[W], world W) bool {
	i := slices.Index(p.worlds, world)
	return i >= 0 && p.judge(context.Background(), c).has(i)
}

// Allows reports whether a world is left.
func (p *Puzzle[W]) Allows(world W) bool {
	i := slices.Index(p.worlds, world)
	return i >= 0 && p.now().has(i)
}

func (p *Puzzle[W]) list(s set) []W {
	worlds := make([]W, 0, s.size())
	for i := range s.all {
		worlds = append(worlds, p.worlds[i])
	}
	return worlds
}

// Counts returns the number of worlds at the start and after each announcement.
func (p *Puzzle[W]) Counts() []int {
	counts := make([]int, len(p.left))
	for i, s := range p.left {
		counts[i] = s.size()
	}
	return counts
}

// Answer returns the one world that is left. It fails if there are several, or
// none, and then names the announcement that struck out the last.
func (p *Puzzle[W]) Answer() (W, error) {
	var none W
	if n := slices.Index(p.Counts(), 0); n > 0 {
		return none, fmt.Errorf("no world survives announcement %d (%v)", n, p.said[n-1])
	}
	worlds := p.Worlds()
	if len(worlds) > 1 {
		return none, errors.New("there is no single answer: " + p.outcome())
	}
	return worlds[0], nil
}

func (p *Puzzle[W]) outcome() string {
	const few = 12
	var names []string
	for i := range p.now().all {
		if len(names) == few {
			names = append(names, "…")
			break
		}
		names = append(names, fmt.Sprint(p.worlds[i]))
	}
	switch len(names) {
	case 0:
		return "no world is left"
	case 1:
		return "the answer is " + names[0]
	}
	return fmt.Sprintf("%d worlds are left: %s", p.now().size(), strings.Join(names, ", "))
}

func (p *Puzzle[W]) String() string {
	counts := p.Counts()
	lines := []string{fmt.Sprintf("%d at the start", counts[0])}
	for i, c := range p.said {
		lines = append(lines, fmt.Sprintf("%d after: %v", counts[i+1], c))
	}
	return strings.Join(append(lines, p.outcome()), "\n")
}
