//go:build !amd64 || purego

package walker

func flood(b *batch, s *shape, _ bool) int { return floodWords(b, s) }
