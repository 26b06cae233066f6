package grundy

import (
	"syscall"
	"unsafe"
)

// askForHugePages spares most look-ups in a large table a walk of the page tables.
func askForHugePages(notes []note) {
	if size := len(notes) * int(unsafe.Sizeof(note{})); size >= 4<<20 {
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&notes[0])), size), syscall.MADV_HUGEPAGE) // only advice
	}
}
