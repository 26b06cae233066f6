package interdict_test

import (
	"context"
	"fmt"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

const village = `from,to,minutes
Mill,Quay,4
Mill,Church,3
Church,Quay,6
Mill,Farm,8
Farm,Church,2`

func ExampleNetwork() {
	roads, _ := network.Parse(village, network.Options{TwoWay: true})
	trip, _ := roads.Trip("Mill", "Quay")
	worst, _ := interdict.Network(context.Background(), trip, 2)
	fmt.Println(worst)
	// Output: 4 → 16 with Mill ↔ Quay, Mill ↔ Church failed (proven optimal)
}

func ExampleHarden() {
	roads, _ := network.Parse(village, network.Options{TwoWay: true})
	trip, _ := roads.Trip("Mill", "Quay")
	plan, _ := interdict.Harden(context.Background(), trip, 2, 1)
	fmt.Println(plan)
	// Output: the worst case falls from 16 to 4 with Mill ↔ Quay protected (proven optimal)
}
