package gitscan

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"
)

const (
	maxTreeSize   = 256 << 20
	maxModeDigits = 10   // more could overflow; git writes five or six
	maxTreeDepth  = 2048 // git's own limit; a replace ref can put a tree inside itself
)

var errMalformedTree = errors.New("it is not a well-formed tree")

// listTreeObject returns all the files below one of git's tree objects, sorted by
// path. prefix goes in front of each path.
//
// `git ls-tree` is never asked, since it does not check a tree against its id.
func listTreeObject(s *store, id objectID, prefix string) ([]File, error) {
	walker := treeWalker{store: s}
	var root listing
	walkInParallel(func(pool *workerPool) {
		walker.workers = pool
		walker.walk(&root, id, prefix, 0)
	})
	if err := walker.firstErr.Load(); err != nil {
		return nil, *err
	}
	files := root.flatten()
	if !slices.IsSortedFunc(files, byPath) { // some old tools wrote trees in another order
		slices.SortFunc(files, byPath)
	}
	return files, nil
}

// treeWalker reads tree objects in parallel.
type treeWalker struct {
	store    *store
	workers  *workerPool
	contents sync.Map // objectID -> string: folders with the same files are one object
	firstErr atomic.Pointer[error]
}

func (w *treeWalker) walk(into *listing, id objectID, prefix string, depth int) {
	if w.firstErr.Load() != nil {
		return
	}
	if err := w.addEntries(into, id, prefix, depth); err != nil {
		w.firstErr.CompareAndSwap(nil, &err)
	}
}

// addEntries lists the files of one tree object, and queues its subfolders.
func (w *treeWalker) addEntries(into *listing, id objectID, prefix string, depth int) error {
	if depth > maxTreeDepth {
		return errors.New("its folders are nested too deeply")
	}
	unread, err := w.readTree(id)
	if err != nil {
		return err
	}
	maxEntries := strings.Count(unread, "\x00") // each entry has one, and ids hold some too
	into.files = make([]File, 0, maxEntries)
	var paths stringArena
	paths.reserve(maxEntries*len(prefix) + max(0, len(unread)-maxEntries*len(id)))
	for unread != "" {
		entry, rest, err := cutTreeEntry(unread, len(id))
		if err != nil {
			return &StoreError{damagedObject(id, err)}
		}
		unread = rest
		if kindOfGitMode(entry.mode) != Folder {
			into.add(File{Path: paths.concat(prefix, entry.name)})
			into.files[len(into.files)-1].track(entry.id, entry.mode)
			continue
		}
		subfolder := into.addSubfolder()
		w.workers.run(func() { w.walk(subfolder, entry.id, prefix+entry.name+"/", depth+1) })
	}
	return nil
}

func (w *treeWalker) readTree(id objectID) (string, error) {
	if content, ok := w.contents.Load(id); ok {
		return content.(string), nil
	}
	data, err := w.store.readKind(plumbing.TreeObject, id, maxTreeSize)
	if err != nil {
		return "", err
	}
	content := string(data)
	w.contents.Store(id, content)
	return content, nil
}

type treeEntry struct {
	mode uint32
	name string
	id   objectID
}

// cutTreeEntry reads "<octal mode> <name>\0<id>" from the start of a tree. The name
// and id are parts of the tree's string, where go-git's decoder allocates for each.
func cutTreeEntry(tree string, hashSize int) (entry treeEntry, rest string, err error) {
	modeAndName, rest, _ := strings.Cut(tree, "\x00")
	digits, name, _ := strings.Cut(modeAndName, " ")
	if digits == "" || len(digits) > maxModeDigits || name == "" || len(rest) < hashSize {
		return treeEntry{}, "", errMalformedTree
	}
	entry = treeEntry{name: name, id: objectID(rest[:hashSize])}
	for _, digit := range []byte(digits) {
		if digit < '0' || digit > '7' {
			return treeEntry{}, "", errMalformedTree
		}
		entry.mode = entry.mode*8 + uint32(digit-'0')
	}
	return entry, rest[hashSize:], nil
}
