package gitscan

import (
	"runtime"
	"sync"
)

// workerPool spreads a recursive walk over the cores. Its goroutines take tasks from
// a queue, since one folder is too little work to wake a thread for.
type workerPool struct {
	queue      chan func()
	unfinished sync.WaitGroup
}

const workerQueueSize = 1024

// walkInParallel runs a first task, and returns once all that it led to is done.
func walkInParallel(first func(*workerPool)) {
	w := &workerPool{queue: make(chan func(), workerQueueSize)}
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for task := range w.queue {
				task()
				w.unfinished.Done()
			}
		}()
	}
	first(w)
	w.unfinished.Wait()
	close(w.queue)
}

// run queues a task. If the queue is full it runs the task at once, since every
// worker could be waiting here.
func (w *workerPool) run(task func()) {
	w.unfinished.Add(1)
	select {
	case w.queue <- task:
	default:
		task()
		w.unfinished.Done()
	}
}
