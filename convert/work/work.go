// Package work keeps compiling off the start-up path, and spreads loops over the cores.
package work

import (
	"regexp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Regexp compiles a pattern on first use.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Each calls do for every item, on all cores, and waits.
func Each[T any](items []T, do func(T)) { Count(len(items), func(i int) { do(items[i]) }) }

// Count is Each for the numbers below n.
func Count(n int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				do(i - 1)
			}
		})
	}
	workers.Wait()
}
