package interdict_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/milp"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

var rivalTime = flag.Duration("rivals", 20*time.Second, "how long simple branching and HiGHS may take on each network")

// BenchmarkNetworks solves each published row on one thread, beside simple A*
// branching and HiGHS. A rival that is cut off reports its time as "over".
func BenchmarkNetworks(b *testing.B) {
	trips := publishedTrips(b)
	for _, trip := range trips {
		if trip.name == "sydney-2" {
			trips = append(trips, publishedTrip{trip.Problem, nil, "sydney-3", 3})
		}
	}
	for _, trip := range trips {
		optimum := func() interdict.Damage {
			return must(interdict.Network(b.Context(), trip.Problem, trip.budget, interdict.Threads(1)))
		}
		rival := func(b *testing.B, solve func() (length float64, proven bool)) {
			var length float64
			var proven bool
			for b.Loop() {
				length, proven = solve()
			}
			if want := float64(optimum().Length); !proven {
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s-over")
			} else if math.Abs(length/want-1) > 1e-5 {
				b.Fatalf("got %v, and the search %v", length, want)
			}
		}
		b.Run(trip.name+"/search", func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(optimum().Length), "optimum")
			}
		})
		b.Run(trip.name+"/simple", func(b *testing.B) {
			rival(b, func() (float64, bool) {
				ctx, cancel := context.WithTimeout(b.Context(), *rivalTime)
				defer cancel()
				return solveSimply(ctx, trip.Problem, int(trip.budget)), ctx.Err() == nil
			})
		})
		b.Run(trip.name+"/highs", func(b *testing.B) {
			if _, err := exec.LookPath("highs"); err != nil {
				b.Skip("highs is not on PATH")
			}
			rival(b, func() (float64, bool) {
				d := must(milp.HiGHS{Threads: 1, TimeLimit: *rivalTime}.Network(b.Context(), trip.Problem, trip.budget))
				return float64(d.Length), d.Status == interdict.Optimal
			})
		})
	}
}

// BenchmarkLargeTown crosses a town of 300,000 junctions, on all cores. Its
// memory is all that the process has taken from the system.
func BenchmarkLargeTown(b *testing.B) {
	p := must(must(network.Town(300_000, 1)).Trip("Station", "Hospital"))
	for budget := 1; budget <= 3; budget++ {
		b.Run(fmt.Sprint(budget), func(b *testing.B) {
			for b.Loop() {
				d := must(interdict.Network(b.Context(), p, float64(budget)))
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(d.Length), "optimum")
				b.ReportMetric(float64(d.Nodes), "nodes")
				b.ReportMetric(float64(memory.Sys>>20), "MB")
			}
		})
	}
}
