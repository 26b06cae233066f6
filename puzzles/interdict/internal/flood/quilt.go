package flood

import "math/bits"

// A quilt holds a grid of up to about 250 tiles in four words, one for each
// parity of row and column. A frontier lies on one colour of the chessboard at
// a time, so a step touches just two of them and stays in registers.
//
// Words 0 and 1 are the white tiles of even and odd rows; 2 and 3 the black,
// which include the top left corner.
type quilt struct {
	stride uint // bits from a row to the next but one; odd columns leave a spare
	fronts [quiltTime]half
	held   [quiltTime]half // shunned tiles, by the time at which their toll is paid
}

// quiltTime is a power of two above the longest search: every tile tolled.
const quiltTime = 256 * (maxToll + 2)

// A half is tiles of one colour, in even and in odd rows.
type half struct{ even, odd uint64 }

func newQuilt(rows, cols int) *quilt {
	stride := cols/2 + 1
	if (rows+1)/2*stride > 64 || stride == 64 {
		return nil
	}
	return &quilt{stride: uint(stride)}
}

func (q *quilt) place(row, col int) int {
	return (^(row+col)&1*2+row&1)*64 + row/2*int(q.stride) + col/2
}

func halves(s Set) [2]half {
	_ = s[3]
	return [2]half{{s[0], s[1]}, {s[2], s[3]}}
}

// step returns the neighbours of tiles: lean is -1 from white and 1 from black.
func (h half) step(stride uint, lean int) half {
	both := h.even | h.odd
	return half{
		both | bits.RotateLeft64(h.even, -lean) | h.odd<<(stride&63),
		both | bits.RotateLeft64(h.odd, lean) | h.even>>(stride&63),
	}
}

func (h half) and(g half) half   { return half{h.even & g.even, h.odd & g.odd} }
func (h half) or(g half) half    { return half{h.even | g.even, h.odd | g.odd} }
func (h half) minus(g half) half { return half{h.even &^ g.even, h.odd &^ g.odd} }
func (h half) empty() bool       { return h.even|h.odd == 0 }

// one picks a single tile, without a branch to mispredict.
func (h half) one() half {
	even, borrow := bits.Sub64(0, h.even, 0)
	return half{h.even & even, h.odd & -h.odd & (borrow - 1)}
}

// start returns the first frontier and its time, whose parity is its colour.
func start(leg *Leg) (front half, time int) {
	if from := leg.From[:4]; from[0]|from[1] == 0 {
		return half{from[2], from[3]}, 1
	}
	return half{leg.From[0], leg.From[1]}, 0
}

func (q *quilt) shortest(leg *Leg, route Set) int {
	front, began := start(leg)
	to, open, stride := halves(leg.To), halves(leg.Open), q.stride
	unseen, behind := open[1-began], open[began].minus(front)
	time, lean := began, 2*began-1
	for front.and(to[time&1]).empty() {
		q.fronts[time&(quiltTime-1)] = front
		if front = front.step(stride, lean).and(unseen); front.empty() {
			return None
		}
		unseen, behind = behind, unseen.minus(front)
		time, lean = time+1, -lean
	}
	length := time - began
	if route == nil {
		return length
	}
	at := front.and(to[time&1]).one()
	here, there := at, half{}
	for ; time > began; lean = -lean {
		time--
		at = at.step(stride, lean).and(q.fronts[time&(quiltTime-1)]).one()
		here, there = there.or(at), here
	}
	write(route, began, here, there)
	return length
}

// write stores a route: first is its tiles of the given colour.
func write(route Set, colour int, first, second half) {
	words := (*[4]uint64)(route)
	words[colour&1*2], words[colour&1*2+1] = first.even, first.odd
	words[^colour&1*2], words[^colour&1*2+1] = second.even, second.odd
}

func (q *quilt) shy(leg *Leg, shun Set, toll int, route Set) int {
	front, began := start(leg)
	to, open, tolled, stride := halves(leg.To), halves(leg.Open), halves(shun), q.stride
	unseen, behind := open[1-began], open[began].minus(front)
	clear(q.held[:began+toll+1])
	time, lean := began, 2*began-1
	for front.and(to[time&1]).empty() {
		q.fronts[time&(quiltTime-1)] = front
		time++
		front = front.step(stride, lean).and(unseen)
		unseen, behind, lean = behind, unseen.minus(front), -lean
		q.held[(time+toll)&(quiltTime-1)] = front.and(tolled[time&1])
		front = front.minus(tolled[time&1]).or(q.held[time&(quiltTime-1)])
	}
	at := front.and(to[time&1]).one()
	here, there := at, half{}
	length := 0
	for ; time > began; lean = -lean {
		time--
		length++
		at = at.step(stride, lean).and(q.fronts[time&(quiltTime-1)]).one()
		here, there = there.or(at), here
		if !at.and(tolled[time&1]).empty() {
			time -= toll
		}
	}
	write(route, began, here, there)
	return length
}
