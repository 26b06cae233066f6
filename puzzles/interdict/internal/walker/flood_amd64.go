//go:build !purego

package walker

import "golang.org/x/sys/cpu"

func flood(b *batch, s *shape, icy bool) int {
	switch {
	case !cpu.X86.HasAVX512F:
		return floodWords(b, s)
	case icy:
		return floodIce(b, s)
	}
	return floodPlain(b, s)
}

// floodPlain is floodWords in AVX-512, for boards without ice.
//
//go:noescape
func floodPlain(b *batch, s *shape) int

// floodIce is floodWords in AVX-512.
//
//go:noescape
func floodIce(b *batch, s *shape) int
