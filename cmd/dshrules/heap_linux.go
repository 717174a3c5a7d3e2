package main

import (
	"runtime"
	"syscall"
)

// askForHugePages has the kernel back the next bytes of the heap with huge pages. With small ones, page
// faults take a fifth of a run on a large repository. The advice outlasts the slice that it is given for.
func askForHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them works as before
	runtime.GC()
}
