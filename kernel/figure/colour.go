package figure

import (
	"image/color"
	"math"
)

// The colours of every figure. The hues are Okabe and Ito's, which stay apart
// under the common kinds of colour blindness.
var (
	Paper = RGB(0xffffff)
	Ink   = RGB(0x1f2430)
	Grey  = RGB(0x687080)
	Faint = RGB(0xe2e4e9)

	Blue      = RGB(0x0072b2)
	Vermilion = RGB(0xd55e00)
	Green     = RGB(0x009e73)
	Pink      = RGB(0xcc79a7)
	Orange    = RGB(0xe69f00)
	Sky       = RGB(0x56b4e9)
	Yellow    = RGB(0xf0e442)
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Series returns the colour of the i-th of several things, counting from zero.
// Colours repeat after seven.
func Series(i int) color.NRGBA {
	series := [...]color.NRGBA{Blue, Vermilion, Green, Pink, Orange, Sky, Ink}
	return series[uint(i)%uint(len(series))]
}

// Mix returns the opaque colour that lies a share t of the way from a to b.
func Mix(a, b color.Color, t float64) color.NRGBA {
	from, to := nrgba(a), nrgba(b)
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x)*(1-t) + float64(y)*t)) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}

// Ramp returns the heat colour for t between 0 (pale) and 1 (dark). It darkens
// steadily, so it also reads in grey, and has 64 levels, which keeps steppers small.
func Ramp(t float64) color.NRGBA {
	stops := [...]uint32{0xfff0a8, 0xfdbf5a, 0xf2793d, 0xc93562, 0x6f1a78}
	if math.IsNaN(t) {
		t = 0
	}
	at := math.Round(min(max(t, 0), 1)*63) / 63 * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return Mix(RGB(stops[i]), RGB(stops[i+1]), at-float64(i))
}

// InkOn returns the text colour that reads best on a background.
func InkOn(background color.Color) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		return Paper
	}
	return Ink
}

// nrgba takes nil for black, as gonum's canvases do.
func nrgba(c color.Color) color.NRGBA {
	if c == nil {
		return RGB(0)
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}
