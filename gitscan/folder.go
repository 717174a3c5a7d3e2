package gitscan

import (
	"slices"
	"strings"
	"sync"
)

// diskEntry is a name in a folder. A folder's ends in a slash, which gives git's order.
type diskEntry struct {
	name string
	kind Kind
}

// folder is the names in one folder. They are valid only until release.
type folder struct {
	entries []diskEntry
	buffer  []byte
}

const folderBufferSize = 16 << 10

var folders = sync.Pool{New: func() any { return &folder{buffer: make([]byte, folderBufferSize)} }}

func readFolder(dir string) (*folder, error) {
	f := folders.Get().(*folder)
	err := f.read(dir)
	slices.SortFunc(f.entries, func(a, b diskEntry) int { return strings.Compare(a.name, b.name) })
	return f, err
}

func (f *folder) release() {
	f.entries = f.entries[:0]
	folders.Put(f)
}
