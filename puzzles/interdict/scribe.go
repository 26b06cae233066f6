package interdict

import (
	"fmt"
	"io"
	"sync"

	"github.com/labyrinth-keeper/labyrinth/puzzles/internal/certificate"
)

// A witness is a terrain whose reasons the checker can verify.
type witness interface {
	terrain

	// justify is called right after examine. It writes to the scribe any routes
	// that it cites, and appends to reason the step that ends the node once all
	// of its need has been kept open.
	justify(s *scribe, reason []byte) []byte
}

// A scroll is a certificate that several threads write to.
type scroll struct {
	mu  sync.Mutex
	w   io.Writer
	err error // the first
}

func (s *scroll) write(parts ...[]byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, part := range parts {
		if s.err != nil {
			break
		}
		if _, err := s.w.Write(part); err != nil {
			s.err = fmt.Errorf("writing the proof: %w", err)
		}
	}
	return s.err
}

// certify makes the search write its tree as chunks. Its terrains must be
// witnesses. The caller writes the header before, and the claim after.
func (s *search) certify(to *scroll) {
	for _, w := range s.workers {
		w.scribe = &scribe{scroll: to, witness: w.terrain.(witness)}
	}
}

// chunkBytes is the size at which a worker hands its work back and starts a
// new chunk. It bounds the memory of both writer and checker.
const chunkBytes = 128 << 10

// A scribe writes one worker's chunk.
type scribe struct {
	scroll  *scroll
	witness witness

	chunk   []byte
	full    int     // the length at which the chunk should end
	known   []int64 // the serial numbers of the routes that may be cited
	reasons []byte  // of the nodes on the trail, end to end
}

func (s *scribe) begin(trail []choice) {
	s.chunk = certificate.AppendInt(s.chunk[:0], len(trail))
	for _, c := range trail {
		s.chunk = certificate.AppendChoice(s.chunk, int(max(c, ^c)), c >= 0)
	}
	s.full = 2*len(s.chunk) + chunkBytes
}

func (s *scribe) end() error {
	return s.scroll.write(certificate.RecordHead(certificate.KindChunk, len(s.chunk)), s.chunk)
}

// A bookmark is where a node's routes and reason begin.
type bookmark struct{ known, reasons int }

func (s *scribe) open() bookmark {
	mark := bookmark{len(s.known), len(s.reasons)}
	s.reasons = s.witness.justify(s, s.reasons)
	return mark
}

func (s *scribe) try(e int32) {
	s.chunk = certificate.AppendInt(append(s.chunk, certificate.Close), int(e))
}

func (s *scribe) elsewhere() { s.chunk = append(s.chunk, certificate.Elsewhere) }

// shut ends a node, with its reason if this worker saw all of its need through.
func (s *scribe) shut(mark bookmark, whole bool) {
	if whole {
		s.chunk = append(s.chunk, s.reasons[mark.reasons:]...)
	} else {
		s.elsewhere()
	}
	s.known, s.reasons = s.known[:mark.known], s.reasons[:mark.reasons]
}

// cite returns the number by which to cite a route, given one that it had
// before. If the route is new to the checker, the caller must append it to
// the chunk at once. Routes that differ must differ in their serial numbers.
func (s *scribe) cite(serial int64, was int) (number int, isNew bool) {
	if was < len(s.known) && s.known[was] == serial {
		return was, false
	}
	s.known, s.chunk = append(s.known, serial), append(s.chunk, certificate.Route)
	return len(s.known) - 1, true
}
