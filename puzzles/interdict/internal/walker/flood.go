package walker

// floodWords fills a batch's layers from the first, one lane after another, and
// returns the time after which none changes. It is what the vector routines do,
// for machines that lack them.
//
// Ice is two tiles in one, each joined to its neighbours along one axis only.
// The layers keep the one that lies along a word's rows.
func floodWords(b *batch, s *shape) (last int) {
	n, size := s.words, s.words*width
	var ends [width]int
	for lane := range b.used {
		var open, along [maxWords]uint64
		var across [maxWords + 2]uint64 // between the rows above the first word and below the last
		for k := range n {
			open[k] = b.open[k][lane] &^ s.walls[k]
			along[k], across[k+1] = b.layers[k*width+lane], b.layers[k*width+lane]
		}
		for time := 1; ; time++ {
			layer := b.layers[time*size+lane:]
			above, grown := across[n]<<s.stride, uint64(0)
			across[n+1] = across[1] >> s.stride
			for k := range n {
				h, v := along[k], across[k+1]
				byRow, byCol := (h|h<<1|h>>1)&open[k], (above|v|across[k+2])&open[k]
				turned := (byRow | byCol) &^ s.ice[k]
				byRow, byCol = byRow|turned, byCol|turned
				grown |= (byRow ^ h) | (byCol ^ v)
				above, along[k], across[k+1], layer[k*width] = v, byRow, byCol, byRow
			}
			if grown == 0 {
				ends[lane], last = time, max(last, time-1)
				break
			}
		}
	}
	for lane, end := range ends[:b.used] {
		for at := (end+1)*size + lane; at < (last+1)*size; at += width {
			b.layers[at] = b.layers[at-size]
		}
	}
	return last
}
