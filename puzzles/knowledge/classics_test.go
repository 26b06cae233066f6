package knowledge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/shared"
	"github.com/labyrinth-keeper/labyrinth/puzzles/knowledge"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestCherylAsPublished(t *testing.T) {
	var want [][]string
	shared.GameValue(t, "cheryl", &want)
	p := must(knowledge.Cheryl())
	same(t, "announcements", len(p.Counts())-1, len(want))
	for i, dates := range want {
		var got []string
		for _, d := range p.After(i + 1).Worlds() {
			got = append(got, d.String())
		}
		slices.Sort(got)
		same(t, fmt.Sprint("after ", i+1), got, dates)
	}
}

func TestSumAndProductAsPublished(t *testing.T) {
	for _, sum := range []int{99, 1684} {
		var want []int // Pat's opening is not counted apart
		shared.GameValue(t, fmt.Sprint("sum_product/sum<=", sum), &want)
		same(t, fmt.Sprint(sum), slices.Delete(must(knowledge.SumAndProduct(sum)).Counts(), 1, 2), want)
	}
	var answers [][]int
	shared.GameValue(t, "sum_product/sum<=100/answer", &answers)
	same(t, "answer", must(knowledge.SumAndProduct(100)).Worlds(), []knowledge.Pair{{X: answers[0][0], Y: answers[0][1]}})

	var computed map[string]struct {
		Counts, Sums []int
		Answers      [][]int
	}
	shared.GameValue(t, "sum_product by sum", &computed)
	for limit, want := range computed {
		var sum int
		must(fmt.Sscan(limit, &sum))
		p := must(knowledge.SumAndProduct(sum))
		same(t, limit, p.Counts(), want.Counts)
		var pairs [][]int
		for _, pair := range p.Worlds() {
			pairs = append(pairs, []int{pair.X, pair.Y})
		}
		same(t, limit+" answers", pairs, want.Answers)
		if want.Sums != nil {
			var sums []int
			for _, pair := range p.After(2).Worlds() {
				sums = append(sums, pair.X+pair.Y)
			}
			slices.Sort(sums)
			same(t, limit+" sums", slices.Compact(sums), want.Sums)
		}
	}
}

func silentRounds(p *knowledge.Puzzle[knowledge.Faces]) int {
	return strings.Count(p.String(), "nobody knows")
}

func TestMuddyChildrenAsPublished(t *testing.T) {
	var silent int
	shared.GameValue(t, "muddy/3/silent_rounds", &silent)
	same(t, "silent rounds", silentRounds(must(knowledge.MuddyChildren(3, 3))), silent)
	var computed map[int][]int
	shared.GameValue(t, "muddy_children_worlds", &computed)
	for n, want := range computed {
		same(t, fmt.Sprint(n, " children"), must(knowledge.MuddyChildren(n, n)).Counts(), want)
	}
}

func TestMuddyChildrenKnowInTheRoundOfTheirNumber(t *testing.T) {
	for children := 1; children <= 8; children++ {
		for muddy := 1; muddy <= children; muddy++ {
			p := must(knowledge.MuddyChildren(children, muddy))
			same(t, "silent rounds", silentRounds(p), muddy-1)
			same(t, "answer", must(p.Answer()), knowledge.Faces{Children: children, Muddy: 1<<muddy - 1})
		}
	}
}

func TestRefusals(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"from 1 to 16777216 worlds, not 0":                    failure(knowledge.New([]int{})),
		"the world 7 is listed twice, at 0 and 2":             failure(knowledge.New([]int{7, 8, 7})),
		"announcement 1 is an empty Claim":                    failure(knowledge.New([]int{1}, knowledge.Claim[int]{})),
		"from 5 to 5000, not 4":                               failure(knowledge.SumAndProduct(4)),
		"from 1 to 22 children, not 64":                       failure(knowledge.MuddyChildren(64, 1)),
		"can be muddy, not 0":                                 failure(knowledge.MuddyChildren(3, 0)),
		"no world survives announcement 4 (Sam: now so do I)": failure(must(knowledge.SumAndProduct(64)).Answer()),
		"3 worlds are left: July 16, August 15, August 17":    failure(must(knowledge.Cheryl()).After(2).Answer()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkSumAndProduct1684(b *testing.B) {
	for b.Loop() {
		must(must(knowledge.SumAndProduct(1684)).Answer())
	}
}

func BenchmarkMuddyChildren20(b *testing.B) {
	for b.Loop() {
		must(must(knowledge.MuddyChildren(20, 20)).Answer())
	}
}
