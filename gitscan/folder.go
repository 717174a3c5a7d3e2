package gitscan

import (
	"slices"
	"strings"
	"sync"
)

// folderEntry is a name in a folder on disk. A subfolder's name ends in a slash,
// so that entries sort as git sorts paths.
type folderEntry struct {
	name string
	kind Kind
}

// folderContents is the sorted entries of one folder. Its memory is reused, so a
// name that is needed after release must be copied.
type folderContents struct {
	entries []folderEntry
	buffer  []byte
}

var spareFolderContents = sync.Pool{New: func() any { return &folderContents{} }}

// list reads a folder below dir, or for "" dir itself.
func (dir diskFolder) list(below string) (*folderContents, error) {
	contents := spareFolderContents.Get().(*folderContents)
	if err := dir.readInto(contents, below); err != nil {
		contents.release()
		return nil, err
	}
	slices.SortFunc(contents.entries, func(a, b folderEntry) int { return strings.Compare(a.name, b.name) })
	return contents, nil
}

func (c *folderContents) has(name string, kind Kind) bool {
	return slices.Contains(c.entries, folderEntry{name: name, kind: kind})
}

func (c *folderContents) release() {
	c.entries = c.entries[:0]
	spareFolderContents.Put(c)
}
