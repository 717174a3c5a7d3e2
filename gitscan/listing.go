package gitscan

import (
	"runtime"
	"sync"
)

// listing is one folder's files in git's order, with its subfolders in between.
type listing struct {
	files      []File
	subfolders []subfolder
}

type subfolder struct {
	at int // it stands before files[at]
	*listing
}

func (l *listing) addSubfolder() *listing {
	sub := subfolder{len(l.files), &listing{}}
	l.subfolders = append(l.subfolders, sub)
	return sub.listing
}

func (l *listing) flatten() []File { return l.appendTo(make([]File, 0, l.count())) }

func (l *listing) count() int {
	n := len(l.files)
	for _, sub := range l.subfolders {
		n += sub.count()
	}
	return n
}

func (l *listing) appendTo(files []File) []File {
	done := 0
	for _, sub := range l.subfolders {
		files = sub.appendTo(append(files, l.files[done:sub.at]...))
		done = sub.at
	}
	return append(files, l.files[done:]...)
}

// crew runs a task on a spare core, or else on the caller's.
type crew struct {
	spare chan struct{}
	sync.WaitGroup
}

func newCrew() *crew { return &crew{spare: make(chan struct{}, runtime.GOMAXPROCS(0))} }

func (c *crew) run(task func()) {
	select {
	case c.spare <- struct{}{}:
		c.Go(func() {
			task()
			<-c.spare
		})
	default:
		task()
	}
}
