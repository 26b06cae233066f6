//go:build !purego

package walker

import "golang.org/x/sys/cpu"

func flood(b *batch, s *shape, icy bool) int {
	switch {
	case cpu.X86.HasAVX512F && icy:
		return floodIce(b, s)
	case cpu.X86.HasAVX512F:
		return floodPlain(b, s)
	case cpu.X86.HasAVX2:
		return floodHalves(b, s)
	}
	return floodWords(b, s)
}

// floodHalves is floodWords in AVX2, whose vectors hold half of the lanes.
//
//go:noescape
func floodHalves(b *batch, s *shape) int

// floodPlain is floodWords in AVX-512, for boards without ice.
//
//go:noescape
func floodPlain(b *batch, s *shape) int

// floodIce is floodWords in AVX-512.
//
//go:noescape
func floodIce(b *batch, s *shape) int
