// Package show puts results on the page of a GoNB notebook.
//
// [It] draws anything: a maze, a plan, a *plot.Plot, a [Table]. [Result] takes
// a call that returns a value and an error, and [Context] gives a long call a
// live progress line and the stop button:
//
//	show.Result(interdict.Maze(show.Context(), m, 2))
//
// Pictures are plain images with alt text, so they show in notebooks that are
// not trusted. Outside a notebook, everything is printed as text.
//
// This is the one package that talks to GoNB.
package show

import (
	"fmt"
	"html"
	"html/template"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
	"gonum.org/v1/plot"

	"github.com/labyrinth-keeper/labyrinth/kernel/figure"
)

// A view is a value as a notebook shows it, and as text.
type view struct {
	html template.HTML // if empty, the text is shown
	text string
}

// viewers holds one function for each type that It knows.
var viewers []func(v any) (_ view, known bool, _ error)

// register teaches It to show a T, and a pointer to one. Each file calls it
// from init for its own types.
func register[T any](viewer func(T) (view, error)) {
	viewers = append(viewers, func(v any) (view, bool, error) {
		if pointer, ok := v.(*T); ok {
			v = *pointer
		}
		t, ok := v.(T)
		if !ok {
			return view{}, false, nil
		}
		shown, err := viewer(t)
		return shown, true, err
	})
}

func viewOf(v any) (view, error) {
	if value := reflect.ValueOf(v); value.Kind() == reflect.Pointer && value.IsNil() {
		return view{}, fmt.Errorf("nothing to show: the %T is nil", v)
	}
	for _, viewer := range viewers {
		if shown, known, err := viewer(v); known {
			return shown, err
		}
	}
	switch v := v.(type) {
	case *plot.Plot:
		return picture(figure.Plot(v), ""), nil
	case figure.Figure:
		return picture(v, ""), nil
	case template.HTML:
		return view{v, string(v)}, nil
	case string:
		if strings.Contains(v, "\n") {
			return view{text: v}, nil
		}
		return paragraph(v), nil
	default:
		return view{text: fmt.Sprintf("%+v", v)}, nil
	}
}

// picture shows a figure. Empty text stands for its alt text.
func picture(f figure.Figure, text string) view {
	if text == "" {
		text = f.Alt()
	}
	if !inNotebook {
		return view{text: text}
	}
	return view{figure.HTML(f), text}
}

func paragraph(text string) view {
	return view{template.HTML(`<p class="` + noMath + `">` + html.EscapeString(text) + "</p>"), text}
}

// noMath holds the classes that keep MathJax from reading text between dollar signs.
const noMath = "tex2jax_ignore mathjax_ignore"

// together shows views one below another.
func together(views ...view) view { return joinViews(views, "") }

func joinViews(views []view, style string) view {
	var page strings.Builder
	texts := make([]string, len(views))
	for i, v := range views {
		fmt.Fprintf(&page, `<div style="%s">%s</div>`, style, v.markup())
		texts[i] = strings.TrimSuffix(v.text, "\n")
	}
	return view{template.HTML(page.String()), strings.Join(texts, "\n")}
}

func (v view) markup() template.HTML {
	if v.html == "" {
		return template.HTML("<pre>" + html.EscapeString(v.text) + "</pre>")
	}
	return v.html
}

// It shows values side by side, as far as the page is wide. Each gets the best
// picture or table that there is for its type, and otherwise is printed. A
// non-nil error among them fails the cell.
func It(values ...any) {
	views := make([]view, 0, len(values))
	for _, v := range values {
		if v == nil {
			continue // such as the nil error of show.It(f())
		}
		if err, ok := v.(error); ok {
			fail(err)
			return
		}
		shown, err := viewOf(v)
		if err != nil {
			fail(err)
			return
		}
		views = append(views, shown)
	}
	stopped := cell.settle()
	switch {
	case len(views) == 1:
		display(views[0])
	case len(views) > 1:
		display(joinViews(views, "display:inline-block;vertical-align:top;max-width:100%;margin:0 8px 8px 0"))
	}
	if stopped {
		fail(errStopped)
	}
}

// Result shows the value of a call and returns it. If the call failed, it
// prints the reason and fails the cell. After the stop button it shows the
// value, which is the best so far, and then fails the cell so that Run All ends.
func Result[T any](v T, err error) T {
	if err != nil {
		fail(err)
		return v
	}
	It(v)
	return v
}

// Must is like [Result], but shows the value only after the stop button.
func Must[T any](v T, err error) T {
	if err != nil || cell.settle() {
		return Result(v, err)
	}
	return v
}

// The ways out of the program, which tests replace.
var (
	inNotebook           = gonbui.IsNotebook
	stderr     io.Writer = os.Stderr
	exit                 = os.Exit
	send                 = func(data *protocol.DisplayData) {
		gonbui.SendData(data)
		gonbui.Sync() // output still in the pipe when the cell ends is lost
	}
)

func display(v view) {
	if !inNotebook {
		fmt.Println(strings.TrimSuffix(v.text, "\n"))
		return
	}
	update("", v)
}

// update replaces the output with the given id, or adds one if id is empty.
func update(id string, v view) {
	const longest = 4000 // the text is only for viewers that show no HTML
	if len(v.text) > longest && v.html != "" {
		v.text = strings.ToValidUTF8(v.text[:longest], "") + "…"
	}
	send(&protocol.DisplayData{DisplayID: id, Data: map[protocol.MIMEType]any{
		protocol.MIMETextHTML:  string(v.markup()),
		protocol.MIMETextPlain: v.text,
	}})
}

// fail ends the cell with one plain message.
func fail(err error) {
	if cell.settle() && isCancelled(err) {
		err = errStoppedEarly
	}
	fmt.Fprintln(stderr, err)
	exit(1)
}
