package knowledge_test

import (
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/knowledge"
)

// Ann and Bob are each told a number from 1 to 6, and that theirs differ by one.
func Example() {
	type numbers struct{ ann, bob int }
	var worlds []numbers
	for n := 1; n < 6; n++ {
		worlds = append(worlds, numbers{n, n + 1}, numbers{n + 1, n})
	}
	ann := knowledge.Sees("Ann", func(w numbers) int { return w.ann })
	bob := knowledge.Sees("Bob", func(w numbers) int { return w.bob })
	p, _ := knowledge.New(worlds, knowledge.Not(ann.KnowsAnswer()), knowledge.Not(bob.KnowsAnswer()), ann.KnowsAnswer())
	fmt.Println(p)
	// Output:
	// 10 at the start
	// 8 after: Ann does not know the answer
	// 4 after: Bob does not know the answer
	// 4 after: Ann knows the answer
	// 4 worlds are left: {2 3}, {3 4}, {4 3}, {5 4}
}

func ExampleSumAndProduct() {
	p, _ := knowledge.SumAndProduct(100)
	fmt.Println(p)
	// Output:
	// 2352 at the start
	// 1747 after: Pat: I don't know the numbers
	// 145 after: Sam: I knew that you didn't
	// 86 after: Pat: now I know them
	// 1 after: Sam: now so do I
	// the answer is (4, 13)
}

func ExampleMuddyChildren() {
	p, _ := knowledge.MuddyChildren(4, 2)
	fmt.Println(p)
	// Output:
	// 16 at the start
	// 15 after: Father: at least one of you is muddy
	// 11 after: Round 1: nobody knows
	// 1 after: Round 2: those who know are 0 1
	// the answer is ●●○○
}
