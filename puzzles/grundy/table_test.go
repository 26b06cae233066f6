package grundy

import "testing"

func TestAFullTableStopsTheSearchAndMisleadsNobody(t *testing.T) {
	for _, p := range []*Position{empty(CramGame, 4, 5), empty(DuelGame, 4, 5), empty(KaylesGame, 4, 5)} {
		want, stops := must(Analyse(t.Context(), p)), 0
		for most := 4; ; most *= 2 {
			s := &Solver{search: &search{game: p.game, table: newTable(4, most)}}
			got := must(s.Analyse(t.Context(), p))
			if size := len(s.search.table.notes); size > most {
				t.Fatalf("%v: the table grew to %d, past %d", p.game, size, most)
			}
			if got.Stopped == "" {
				same(t, got.Choices, want.Choices)
				break
			}
			stops++
			same(t, got.Stopped, OutOfMemory)
			same(t, got.Value == Unknown || got.Value == want.Value, true)
			for i, c := range got.Choices {
				same(t, c.Value == Unknown || c.Value == want.Choices[i].Value, true)
			}
		}
		same(t, stops > 0, true)
	}
}
