package figure

import (
	"image"
	"image/color"
	"math"
)

// A Scale turns values into heat colours. It is also a figure: its colour bar.
type Scale struct {
	Label    string
	Min, Max float64
	Log      bool // equal ratios get equal steps of colour; Min must be positive
}

// Color returns the colour of v. Values beyond the scale get the colour of its end.
func (s Scale) Color(v float64) color.NRGBA {
	if s.Min == s.Max {
		return Ramp(0.5)
	}
	if s.Log {
		return Ramp(math.Log(v/s.Min) / math.Log(s.Max/s.Min))
	}
	return Ramp((v - s.Min) / (s.Max - s.Min))
}

const barWidth, barMargin = 200, 14

// Size returns the size of the colour bar with its labels.
func (s Scale) Size() (width, height float64) {
	return max(barWidth, Font{Size: 12}.Width(s.Label)) + 2*barMargin, 54
}

// Alt describes the colour bar.
func (s Scale) Alt() string {
	return "Colour shows " + s.Label + ", from " + Number(s.Min) + " (pale) to " + Number(s.Max) + " (dark)."
}

// Draw draws the colour bar.
func (s Scale) Draw(p Pen) {
	p = p.At(Point{X: barMargin})
	p.Text(Point{0, 8}, s.Label, Font{Size: 12, Align: Left})
	value := func(t float64) float64 {
		if s.Log {
			return s.Min * math.Pow(s.Max/s.Min, t)
		}
		return s.Min + t*(s.Max-s.Min)
	}
	bar := image.NewNRGBA(image.Rect(0, 0, 64, 1))
	for x := range 64 {
		bar.SetNRGBA(x, 0, s.Color(value(float64(x)/63)))
	}
	p.Image(Point{0, 18}, barWidth, 12, bar)
	for i, align := range []Align{Left, Centre, Right} {
		t := float64(i) / 2
		if s.Min != s.Max || align == Centre {
			p.Text(Point{t * barWidth, 40}, Number(value(t)), Font{Size: 11, Color: Grey, Align: align})
		}
	}
}
