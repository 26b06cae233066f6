//go:build !purego

package walker

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestAVX2FloodsAsAnyOther(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this machine has no AVX2")
	}
	floodsAlike(t, func(l *lanes, b *batch) int { return floodHalves(b, &l.shape) })
}
