package network_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

func Example() {
	roads, _ := network.Parse(`From;To;Minutes
Mill;Quay;4,5
Mill;Church;3
Church;Quay;6`, network.Options{TwoWay: true})
	fmt.Println(roads)

	trip, _ := roads.Trip("Quay", "Mill")
	usual, _ := trip.Travel()
	detour, _ := trip.Travel(0)
	fmt.Println(usual.Length, "minutes, or", detour.Length, "without", trip.Label(0))

	cut, _ := trip.Cut(context.Background())
	fmt.Println(len(cut.Elements), "closures cut it off")
	// Output:
	// 3 nodes, 3 two-way links, weight: Minutes
	// 4.5 minutes, or 9 without Mill ↔ Quay
	// 2 closures cut it off
}
