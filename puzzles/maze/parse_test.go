package maze

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/shared"
)

const cellar = "budget: 3\nS..#.\n.1...\n#...T"

func encode(t testing.TB, e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func spellings(t testing.TB) map[string]string {
	return map[string]string{
		"clean":         cellar,
		"indented":      "\n\t\tbudget: 3\n\t\tS..#.\n    .1...\n#...T  \n\t",
		"CRLF":          strings.ReplaceAll(cellar, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(cellar, "\n", "\r"),
		"BOM":           "\uFEFF" + cellar,
		"UTF-16 LE":     encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), cellar),
		"UTF-16 BE":     encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), cellar),
		"UTF-16, bare":  encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), cellar),
		"Windows title": encode(t, charmap.Windows1252, "Café\n"+cellar),
		"lower case":    "BUDGET = 3 walls\ns..#.\n.1...\n#...g",
		"blank lines":   strings.ReplaceAll(cellar, "\n", "\n\n"),
		"title":         "Level 1: the cellar\n=====\n" + cellar,
		"short title":   "Tests\n" + cellar,
		"comment":       "# My maze...\n" + cellar,
		"budget below":  "S..#.\n.1...\n#...T\nbudget 3",
		"fenced":        "```text\n" + cellar + "\n```",
		"spaces":        "budget: 3\nS . . # .\n. 1 . . .\n#  .  .  .  T",
		"commas":        "My maze,,,,\nbudget,3,,,\n,,,,\nS,.,.,#,.\n.,1,.,.,.\n#, ., ., ., T,",
		"semicolons":    "sep=;\nbudget: 3;;;;\n;S;.;.;#;.\n;.;1;.;.;.\n;#;.;.;.;T",
		"tabs":          "budget:\t3\nS\t.\t.\t#\t.\n.\t1\t.\t.\t.\n#\t.\t.\t.\tT",
		"quoted":        "\"budget: 3\"\n\"S\",\".\",\".\",\"#\",\".\"\n\".\",1,\".\",\".\",\".\"\n\"#\",\".\",\".\",\".\",\"T\"",
		"ellipsis":      "budget: 3\nS..#.\n.1…\n#…T",
		"code":          "5.3.3.A...:,s1.2,r3.2,c1.3,r1.3,f1",
		"wrapped code":  "Today's map:\n  5.3.3.A...:,s1.2,r3.2,\n  c1.3,r1.3,f1.\n",
		"fenced JSON":   "```json\n{\"walls\": \"3\",\n\"code\": \"5.3.3.A...:,s1.2,r3.2,c1.3,r1.3,f1.\"}\n```\n",
	}
}

func TestSpellingsReadAlike(t *testing.T) {
	for name, text := range spellings(t) {
		if m, err := Parse(text); err != nil || m.String() != cellar {
			t.Errorf("%s: got\n%v\n(%v)", name, m, err)
		}
	}
}

func errorCases(t testing.TB) map[string][2]string {
	data, err := os.ReadFile("testdata/errors.txt")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string][2]string{}
	for _, c := range strings.Split(string(data), "\n-- ")[1:] {
		header, input, _ := strings.Cut(c, "\n")
		name, want, _ := strings.Cut(header, ": ")
		cases[name] = [2]string{input, want}
	}
	return cases
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	cases := errorCases(t)
	cases["binary"] = [2]string{"PK\x03\x04\x00\x00", "a binary file"}
	for name, c := range cases {
		if _, err := Parse(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", name, err, c[1])
		}
	}
}

func TestFalseHeadersCostNoMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, text := range []string{"type octile\nheight 4096\nwidth 4096\nmap\n..", "5000.5000.1.A...:,s1.", "4096.4096.1.A...:,q1."} {
		if _, err := ParseBoard(text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("refusing took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestStoredMazesOpen(t *testing.T) {
	for _, name := range []string{"v1.txt", "v1.json", "v1.mapcode"} {
		if m, err := Load(filepath.Join("testdata", "stored", name)); err != nil || m.String() != cellar || m.Name() != "The cellar" {
			t.Errorf("%s: got %v (%v)", name, m, err)
		}
	}
}

func TestMovingAI(t *testing.T) {
	board, err := ParseBoard("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nTW.O\r\n")
	if err != nil || board.String() != "...#\n##.#" {
		t.Fatalf("got\n%v\n(%v)", board, err)
	}
	m, err := board.WithEnds(Pos{0, 0}, Pos{1, 2})
	if err != nil || m.String() != "S..#\n##T#" {
		t.Fatalf("got\n%v\n(%v)", m, err)
	}
	if back, err := m.WithEnds(Pos{1, 2}, Pos{0, 0}); err != nil || back.String() != "T..#\n##S#" {
		t.Errorf("with the ends traded: got\n%v\n(%v)", back, err)
	}
	for _, c := range []struct {
		from, to Pos
		want     string
	}{{Pos{0, 3}, Pos{}, "that tile is rock"}, {Pos{}, Pos{2, 0}, "off the board"}, {Pos{}, Pos{}, "that tile is the entrance"}} {
		if _, err := board.WithEnds(c.from, c.to); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("from %v to %v: got %v, want %q", c.from, c.to, err, c.want)
		}
	}
}

func TestPatheryJSONEqualsItsCode(t *testing.T) {
	fromJSON, err := Load(shared.Path(t, "pathery", "23379.json"))
	if err != nil {
		t.Fatal(err)
	}
	if fromCode, err := Load(shared.Path(t, "pathery", "23379.mapcode")); err != nil || !reflect.DeepEqual(fromJSON, fromCode) {
		t.Errorf("got\n%v\nand\n%v\n(%v)", fromJSON, fromCode, err)
	}
}

// fuzzBoard holds that what is read can be written in each form and read back.
func fuzzBoard(f *testing.F, seeds ...string) {
	for _, text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseBoard(text)
		if err != nil || len(m.tiles) > 1<<16 {
			return
		}
		_, _ = Parse(text)
		data, err := json.Marshal(m)
		if err != nil {
			t.Fatal(err)
		}
		for _, written := range []string{m.String(), m.Code(), string(data)} {
			back, err := ParseBoard(written)
			if err != nil || back.cols != m.cols || back.budget != m.budget || !slices.Equal(back.tiles, m.tiles) {
				t.Fatalf("%q was written as %q, which reads as %v (%v)", text, written, back, err)
			}
		}
	})
}

func FuzzText(f *testing.F) {
	var seeds []string
	for _, text := range spellings(f) {
		seeds = append(seeds, text)
	}
	for _, c := range errorCases(f) {
		seeds = append(seeds, c[0])
	}
	fuzzBoard(f, seeds...)
}

func FuzzMovingAI(f *testing.F) { fuzzBoard(f, "type octile\nheight 2\nwidth 3\nmap\n.G@\nTWS\n") }

func FuzzPathery(f *testing.F) {
	const code = "6.3.999.All...:,s1.,s2.,t1.,u1.,z5.,p1.,x1.,x2.,c1.,c1.,z2.,z1.1,f1."
	fuzzBoard(f, code, `{"code": "`+code+`"}`, "2.1.0999.A...:,s1.,f1.", "2.1..A...:")
}

func FuzzWalls(f *testing.F) {
	for _, seed := range []string{"1,2 3,4", ".1,2.3,4.:", "..:", "[[1,2],[3,4]]", "(1, 2); (3, 4)", "1,2,3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		walls, err := ParseWalls(text)
		if err != nil {
			return
		}
		slices.SortFunc(walls, Pos.Compare)
		for _, written := range []string{FormatWalls(walls), FormatSolution(walls)} {
			if back, err := ParseWalls(written); err != nil || !slices.Equal(back, walls) {
				t.Fatalf("%q was written as %q, which reads as %v (%v)", text, written, back, err)
			}
		}
	})
}

func TestParseWalls(t *testing.T) {
	for _, text := range []string{"1,2 3,4", " 1, 2; 3, 4 ", "(1,2) (3,4)", "[[1,2],[3,4]]", ".1,2.3,4.:", "1,2\r\n3,4\r\n"} {
		if got, err := ParseWalls(text); err != nil || !slices.Equal(got, []Pos{{1, 2}, {3, 4}}) {
			t.Errorf("%q: got %v (%v)", text, got, err)
		}
	}
	for _, text := range []string{"1", "1,2 3", "-1,2", "1,2.5", "1.5,2", "a,b", "1,2x", "1,12345678901"} {
		if got, err := ParseWalls(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
