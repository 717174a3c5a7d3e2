package gitscan

import (
	"runtime"
	"sync"
)

// workers spreads a recursive walk over the cores. A task gets a goroutine if a
// slot is free, and else runs at once in its caller, so no task waits in a queue.
type workers struct {
	slots   chan struct{}
	running sync.WaitGroup
}

func newWorkers() *workers {
	return &workers{slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (w *workers) run(task func()) {
	select {
	case w.slots <- struct{}{}:
		w.running.Go(func() {
			task()
			<-w.slots
		})
	default:
		task()
	}
}

func (w *workers) wait() { w.running.Wait() }
