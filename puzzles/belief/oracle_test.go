package belief_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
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
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// A model is a hero written out plainly, beside the real one.
type model struct {
	hero   *belief.Hero
	start  []int
	weight [][]float64 // of each move; zero if there is none
}

func randomModel(r *rand.Rand, n int) model {
	doors, oneWay, mayStay := make([][]int, n), r.IntN(3) == 0, r.IntN(4) == 0
	for range n + r.IntN(n) - 1 {
		a, b := r.IntN(n), r.IntN(n)
		if a == b && !oneWay {
			continue
		}
		if doors[a] = append(doors[a], b); !oneWay {
			doors[b] = append(doors[b], a)
		}
	}
	rooms := must(belief.Adjacency(doors))
	m := model{hero: belief.MustMove(rooms), start: r.Perm(n)}
	if mayStay {
		m.hero = belief.MayStay(rooms)
	}
	if r.IntN(3) == 0 {
		m.start = m.start[:1+r.IntN(n)]
		m.hero = must(m.hero.StartingIn(m.start...))
	}
	slices.Sort(m.start)
	habits := r.IntN(2)
	for a := range n {
		m.weight = append(m.weight, make([]float64, n))
		for b := range n {
			if slices.Contains(doors[a], b) || a == b && (mayStay || len(doors[a]) == 0) {
				m.weight[a][b] = 1 + float64(habits*r.IntN(4))
			}
		}
	}
	if habits > 0 {
		m.hero = must(m.hero.Preferring(func(a, b int) float64 { return m.weight[a][b] }))
	}
	return m
}

// randomObservation also returns its probability in each room.
func randomObservation(r *rand.Rand, n int) (belief.Observation, []float64) {
	rooms := r.Perm(n)[:r.IntN(n)]
	split := func(inside, outside float64) []float64 {
		chances := slices.Repeat([]float64{outside}, n)
		for _, room := range rooms {
			chances[room] = inside
		}
		return chances
	}
	switch sensor := (belief.Sensor{Rooms: rooms, Detects: 0.75, FalseAlarm: 0.125}); r.IntN(10) {
	case 0:
		return belief.Hit(rooms...), split(1, 0)
	case 1:
		return belief.Plate(true, rooms...), split(1, 0)
	case 2:
		return belief.Plate(false, rooms...), split(0, 1)
	case 3:
		return sensor.Reading(true), split(0.75, 0.125)
	case 4:
		return sensor.Reading(false), split(0.25, 0.875)
	case 5:
		return belief.Where("elsewhere", func(room int) bool { return !slices.Contains(rooms, room) }), split(0, 1)
	case 6:
		a, pa := randomObservation(r, n)
		b, pb := randomObservation(r, n)
		for room := range pa {
			pa[room] *= pb[room]
		}
		return a.And(b), pa
	case 7:
		return belief.Nothing(), split(1, 1)
	}
	rooms = rooms[:min(1, len(rooms))]
	return belief.Miss(rooms...), split(0, 1)
}

type walk struct {
	rooms  []int
	chance float64
}

// extend lists every way for the walks to go one step on and be observed so.
func (m model) extend(walks []walk, chances []float64) (longer []walk) {
	for _, w := range walks {
		weights := make([]float64, len(chances))
		if len(w.rooms) > 0 {
			weights = m.weight[w.rooms[len(w.rooms)-1]]
		} else {
			for _, room := range m.start {
				weights[room] = 1
			}
		}
		sum := 0.0
		for _, weight := range weights {
			sum += weight
		}
		for room, weight := range weights {
			if weight*chances[room] > 0 {
				longer = append(longer, walk{append(slices.Clone(w.rooms), room), w.chance * weight / sum * chances[room]})
			}
		}
	}
	return longer
}

func totalChance(walks []walk) (sum float64) {
	for _, w := range walks {
		sum += w.chance
	}
	return sum
}

func compareBelief(t *testing.T, b *belief.Belief, summary belief.Step, walks []walk) {
	t.Helper()
	var possible []int
	entropy := 0.0
	for room := range b.Hero().Rooms().Len() {
		here := slices.DeleteFunc(slices.Clone(walks), func(w walk) bool { return w.rooms[b.Step()-1] != room })
		p := 0.0
		if len(here) > 0 {
			p, possible = totalChance(here)/totalChance(walks), append(possible, room)
			entropy -= p * math.Log2(p)
		}
		same(t, "count", b.Count(room).Int64(), int64(len(here)))
		near(t, "probability", b.Probability(room), p)
		near(t, "share", b.Share(room), float64(len(here))/float64(max(1, len(walks))))
	}
	same(t, "possible", b.Possible(), possible)
	same(t, "size", summary.Possible, len(possible))
	same(t, "histories", summary.Histories.Int64(), int64(len(walks)))
	near(t, "entropy", summary.Entropy, entropy)
	near(t, "chance", summary.Chance, totalChance(walks))
}

func TestTracesMatchEnumeration(t *testing.T) {
	survived := 0
	for seed := range uint64(600) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			n := 1 + r.IntN(6)
			m := randomModel(r, n)
			var seen []belief.Observation
			levels := [][]walk{{{chance: 1}}}
			for range 1 + r.IntN(7) {
				o, chances := randomObservation(r, n)
				seen, levels = append(seen, o), append(levels, m.extend(levels[len(levels)-1], chances))
			}
			trace := must(m.hero.Track(seen...))
			same(t, "ruled out at", trace.RuledOutAt, max(0, slices.IndexFunc(levels, func(w []walk) bool { return len(w) == 0 })))
			same(t, "beliefs", len(slices.Collect(trace.Beliefs())), len(trace.Steps))
			for b := range trace.Beliefs() {
				compareBelief(t, b, trace.Steps[b.Step()-1], levels[b.Step()])
			}
			if trace.RuledOutAt == 0 {
				survived++
				compareSurvivors(t, trace, levels[len(seen)])
				return
			}
			for _, err := range []error{failure(trace.Hindsight()), failure(trace.Likeliest()), failure(trace.Sample(1, 1))} {
				if ruledOut, ok := errors.AsType[*belief.RuledOutError](err); !ok || ruledOut.Step != trace.RuledOutAt {
					t.Fatalf("got %v, want step %d", err, trace.RuledOutAt)
				}
			}
			same(t, "survivors", len(trace.List(5)), 0)
		})
	}
	if survived < 200 || survived > 550 {
		t.Errorf("%d of 600 traces had survivors, so one case is hardly tested", survived)
	}
}

func failure[T any](_ T, err error) error { return err }

func compareSurvivors(t *testing.T, trace *belief.Trace, walks []walk) {
	t.Helper()
	back := must(trace.Hindsight())
	same(t, "steps in hindsight", len(back.Steps), len(trace.Steps))
	for b := range back.Beliefs() {
		compareBelief(t, b, back.Steps[b.Step()-1], walks)
	}
	listed, total, best := slices.Collect(trace.Survivors()), totalChance(walks), 0.0
	same(t, "survivors", len(listed), len(walks))
	for i, w := range walks {
		same(t, "survivor", listed[i].Rooms, w.rooms)
		near(t, "its probability", listed[i].Probability, w.chance/total)
		best = max(best, w.chance/total)
	}
	likeliest := must(trace.Likeliest())
	near(t, "likeliest", likeliest.Probability, best)
	for _, h := range append(must(trace.Sample(5, 1)), likeliest) {
		if !slices.ContainsFunc(walks, func(w walk) bool { return slices.Equal(w.rooms, h.Rooms) }) {
			t.Fatalf("%v is no survivor", h)
		}
	}
}

func TestSamplesAreUniform(t *testing.T) {
	// The random walk strongly prefers some of these histories; sampling must not.
	hero := belief.MayStay(must(belief.Tree(0, 0, 0, 1)))
	trace := must(hero.Track(belief.Miss(2), belief.Nothing(), belief.Sensor{Rooms: []int{0}, Detects: 0.9, FalseAlarm: 0.1}.Reading(true), belief.Miss(0)))
	survivors := trace.List(1000)
	const each = 200
	drawn := map[string]float64{}
	for _, h := range must(trace.Sample(each*len(survivors), 7)) {
		drawn[h.String()]++
	}
	chiSquare, freedom := 0.0, float64(len(survivors)-1)
	for _, h := range survivors {
		chiSquare += math.Pow(drawn[h.String()]-each, 2) / each
	}
	if chiSquare > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("χ² is %.0f with %v degrees of freedom", chiSquare, freedom)
	}
}

// routes lists the walks of the given length that visit the stops in order and end on the last.
func routes(m *maze.Maze, walls, stops, route []maze.Pos, length int) (all [][]maze.Pos) {
	at := route[len(route)-1]
	if m.At(at).Kind == maze.Rock || slices.Contains(walls, at) {
		return nil
	}
	if at == stops[0] {
		if stops = stops[1:]; len(stops) == 0 {
			return [][]maze.Pos{slices.Clone(route)}
		}
	}
	left, from := 0, at
	for _, stop := range stops {
		left, from = left+max(stop.Row-from.Row, from.Row-stop.Row)+max(stop.Col-from.Col, from.Col-stop.Col), stop
	}
	if len(route)-1+left > length {
		return nil
	}
	for _, next := range at.Neighbours() {
		all = append(all, routes(m, walls, stops, append(route, next), length)...)
	}
	return all
}

func TestShortestRoutesMatchEnumeration(t *testing.T) {
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 2))
		m := must(maze.Generate(maze.Recipe{Rows: 4, Cols: 4, Rocks: 0.1, Checkpoints: int(seed % 2), Seed: seed}))
		var walls, stops []maze.Pos
		for range 3 {
			if more := append(slices.Clone(walls), m.Pos(r.IntN(16))); failure(m.Walk(more...)) == nil {
				walls = more
			}
		}
		for _, tile := range m.Itinerary(maze.Green) {
			stops = append(stops, m.Find(tile)...)
		}
		siege := must(belief.Besiege(m, walls...))
		same(t, "stages", len(siege.Stages), len(walls)+1)
		for i, stage := range siege.Stages {
			same(t, "length", stage.Length, must(m.Walk(walls[:i]...)).Length)
			all := routes(m, walls[:i], stops[1:], stops[:1:1], stage.Length)
			same(t, "routes", stage.Routes.Int64(), int64(len(all)))
			same(t, "survivors", stage.Survivors.Int64(), int64(len(routes(m, walls[:i], stops[1:], stops[:1:1], siege.Stages[0].Length))))
			visits := make([]float64, 16)
			for _, at := range slices.Concat(all...) {
				visits[m.Index(at)]++
			}
			for tile := range visits {
				near(t, "traffic", stage.Traffic[tile], visits[tile]/float64(len(all)))
			}
			hero := must(belief.ToTreasure(m, walls[:i]...))
			histories := must(hero.Track(make([]belief.Observation, stage.Length+3)...)).List(len(all) + 1)
			same(t, "histories", len(histories), len(all))
			for _, h := range histories {
				near(t, "probability", h.Probability, 1/float64(len(all)))
				walked := hero.Rooms().Tiles(h.Rooms[:stage.Length+1]...)
				if !slices.ContainsFunc(all, func(route []maze.Pos) bool { return slices.Equal(route, walked) }) {
					t.Fatalf("seed %d: %v is no shortest route", seed, h)
				}
			}
		}
	}
}
