package keep

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "keep-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	usersHome = os.Getenv("LABYRINTH_HOME")
	if err := os.Setenv("LABYRINTH_HOME", home); err != nil {
		panic(err)
	}
	m.Run()
}

var usersHome string

func TestSolvesOnlyWhenItMust(t *testing.T) {
	t.Setenv("LABYRINTH_HOME", t.TempDir())
	var fresh interdict.Result
	expect := func(why string, ctx context.Context, text string, budget int, wantSolved bool) {
		t.Helper()
		m, solved := maze.MustParse(text), false
		got, err := Value(ctx, func(ctx context.Context) (result interdict.Result, err error) {
			solved = true
			fresh, err = interdict.Maze(ctx, m, budget)
			return fresh, err
		}, m, budget)
		if err != nil || solved != wantSolved || !reflect.DeepEqual(got, fresh) {
			t.Fatalf("%s: solved %t, want %t; error %v; got %+v, want %+v", why, solved, wantSolved, err, got, fresh)
		}
	}
	const first, second = "S....\n.#...\n....T", "S....\n..#..\n....T"
	stopped, stop := context.WithCancel(t.Context())
	stop()
	expect("stopped", stopped, first, 2, true)
	expect("after a stop", t.Context(), first, 2, true)
	expect("again", t.Context(), first, 2, false)

	files, _ := filepath.Glob(filepath.Join(os.Getenv("LABYRINTH_HOME"), "kept", "*"))
	if len(files) != 1 {
		t.Fatalf("saved %q", files)
	}
	for why, damage := range map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"cut short": func(data []byte) []byte { return data[:len(data)-1] },
		"one bit":   func(data []byte) []byte { data[len(data)-1] ^= 1; return data },
	} {
		data, _ := os.ReadFile(files[0])
		if err := os.WriteFile(files[0], damage(data), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(why, t.Context(), first, 2, true)
		expect("mended", t.Context(), first, 2, false)
	}

	expect("another budget", t.Context(), first, 3, true)
	expect("another maze", t.Context(), second, 3, true)
	if err := Clear(); err != nil {
		t.Fatal(err)
	}
	expect("cleared", t.Context(), second, 3, true)
}

func TestErrorsAreNotKept(t *testing.T) {
	for _, want := range []error{errors.New("first"), errors.New("second")} {
		if _, err := Value(t.Context(), func(context.Context) (int, error) { return 0, want }); !errors.Is(err, want) {
			t.Errorf("error %v, want %v", err, want)
		}
	}
}

func TestManyAtOnceAllGetTheValue(t *testing.T) {
	want := bytes.Repeat([]byte("thread"), 100_000)
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			if got, err := Value(t.Context(), func(context.Context) ([]byte, error) { return want, nil }); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%d bytes, error %v", len(got), err)
			}
		})
	}
	wg.Wait()
}

func TestWhatCannotBeKeptIsNamed(t *testing.T) {
	type holder struct{ inner struct{ secret any } }
	loop := []any{nil}
	loop[0] = loop
	for _, c := range []struct {
		result, input any
		want          string
	}{
		{result: maze.Pos{}, want: "field inner: field secret: it holds a maze.Pos in an interface"},
		{input: t.Context, want: "input 1 changes: it holds a func() context.Context"},
		{input: make(chan int), want: "it holds a chan int"},
		{input: loop, want: "holds itself"},
	} {
		_, err := Value(t.Context(), func(context.Context) (h holder, _ error) { h.inner.secret = c.result; return h, nil }, c.input)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %q", err, c.want)
		}
	}
}

type sample struct {
	flag    bool
	small   int8
	wide    int64
	count   uint64
	ratio   float64
	name    string
	raw     []byte
	pair    [2]uint8
	rows    [][]int
	byPos   map[maze.Pos]*string
	set     map[int]struct{}
	cells   []any
	huge    *big.Int
	when    time.Time
	next    *sample
	nothing func()
}

var samples = rapid.Custom(func(t *rapid.T) *sample {
	s := &sample{
		flag: rapid.Bool().Draw(t, ""), small: rapid.Int8().Draw(t, ""), wide: rapid.Int64().Draw(t, ""),
		count: rapid.Uint64().Draw(t, ""), ratio: rapid.Float64().Draw(t, ""), name: rapid.String().Draw(t, ""),
		raw: rapid.Make[[]byte]().Draw(t, ""), pair: rapid.Make[[2]uint8]().Draw(t, ""), rows: append(rapid.Make[[][]int]().Draw(t, ""), nil),
		byPos: rapid.Make[map[maze.Pos]*string]().Draw(t, ""), set: rapid.Make[map[int]struct{}]().Draw(t, ""),
		cells:   []any{nil, rapid.Int().Draw(t, ""), rapid.String().Draw(t, "")},
		huge:    new(big.Int).Lsh(big.NewInt(rapid.Int64Min(1).Draw(t, "")), 200),
		when:    time.Unix(int64(rapid.Int32().Draw(t, "")), 5).UTC(),
		nothing: nil,
	}
	if rapid.Bool().Draw(t, "cycle") {
		s.next = &sample{next: s}
	}
	return s
})

func TestValuesComeBackWhole(t *testing.T) {
	print := func(t *rapid.T, s *sample) []byte {
		data, err := fingerprint(reflect.ValueOf(&s).Elem(), typeSet{})
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	rapid.Check(t, func(t *rapid.T) {
		want, other := samples.Draw(t, "value"), samples.Draw(t, "other")
		data, err := encode(reflect.ValueOf(&want).Elem())
		var got *sample
		if err != nil || !decode(data, reflect.ValueOf(&got).Elem()) || !reflect.DeepEqual(got, want) {
			t.Fatalf("came back as %+v, error %v", got, err)
		}
		if !bytes.Equal(print(t, got), print(t, want)) {
			t.Fatal("equal values have different fingerprints")
		}
		if !reflect.DeepEqual(want, other) && bytes.Equal(print(t, other), print(t, want)) {
			t.Fatal("different values have one fingerprint")
		}
	})
}

func FuzzDecode(f *testing.F) {
	seed := samples.Example(1)
	data, err := encode(reflect.ValueOf(&seed).Elem())
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var s *sample
		if decode(data, reflect.ValueOf(&s).Elem()) {
			if _, err := encode(reflect.ValueOf(&s).Elem()); err != nil {
				t.Errorf("decoded what cannot be encoded: %v", err)
			}
		}
	})
}
