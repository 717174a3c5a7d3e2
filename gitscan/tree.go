// Package gitscan reads paths and bytes: those of one of git's three snapshots
// (the working tree, the index, a revision), of the user's home folder, or of
// files in memory. It knows nothing about rules.
//
// Damaged git data gives the right answer or an error: the index is checked against
// its checksum, and each object against its id. The git program is only run for
// what cannot be read without it, and the objects that it gives are checked too.
//
// In this package a "path" is in a tree and has forward slashes. A "place" is on disk.
package gitscan

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"
)

// Tree is one consistent view of a project or a home folder. All its methods but
// Close are safe for concurrent use.
type Tree struct {
	Root   string // absolute; "" in memory
	Prefix string // the folder it was opened from, relative to Root; "" at the root
	Files  []File // what git would list, sorted by path
	Others []File // seen but not part of the project, sorted by path

	// Each of these is unset in a tree that has no such thing.
	source     fileSource
	store      *store
	home       *home
	ignores    *ignoreRules
	attributes *attributeRules
	conflicts  map[string][]objectID
	deleted    []File              // in the index, but gone from the working tree
	checkouts  map[string]checkout // the submodules and nested checkouts that were entered
	snapshot   Options             // that it was opened with
	outer      *Tree               // the tree that this one is a checkout in

	damage atomic.Pointer[StoreError]
}

// fileSource holds the files of a tree that do not come from git's store.
type fileSource interface {
	read(f File, limit int64) ([]byte, error)
	isExecutable(f File) bool
}

// Errors that Read and Resolve return.
var (
	ErrTooLarge = errors.New("file is too large")
	ErrMissing  = errors.New("does not exist")
	ErrOutside  = errors.New("is outside the repository")
	ErrPrivate  = errors.New("is private: ignored or inside .git")
	ErrProject  = errors.New("is inside another project")
	ErrLoop     = errors.New("is a symlink loop")
)

// setFiles deals sorted files to Files and Others. Files reuses the list.
func (t *Tree) setFiles(files []File) {
	t.Files, t.Others = extract(files, isOther)
}

func isOther(f *File) bool { return f.Ignored || !f.Kind.hasContent() }

// Lookup finds what stands at a path, without following a symlink there. It does
// not find a folder, unless that is an entry of Others.
func (t *Tree) Lookup(path string) (File, bool) {
	if f, ok := findFile(t.Files, path); ok {
		return f, true
	}
	if f, ok := findFile(t.Others, path); ok {
		return f, true
	}
	if t.home != nil {
		return t.home.lookup(path)
	}
	return File{}, false
}

// Under returns what is below a folder: the project's files, then the others.
func (t *Tree) Under(dir string) []File {
	listed := slices.Concat(WithPrefix(t.Files, asPrefix(dir)), WithPrefix(t.Others, asPrefix(dir)))
	if t.home == nil {
		return listed
	}
	all := slices.Concat(listed, t.home.listUnmounted(dir))
	slices.SortFunc(all, byPath)
	files, others := extract(all, isOther)
	return append(files, others...)
}

// Read returns the bytes of f, or ErrTooLarge if there are more than limit.
func (t *Tree) Read(f File, limit int64) ([]byte, error) {
	if inner, path, ok := t.checkoutOf(f.Path); ok {
		f.Path = path
		return inner.tree.Read(f, limit)
	}
	switch {
	case f.OffDisk():
		return t.readBlob(f.id, limit)
	case t.source != nil:
		return t.source.read(f, limit)
	}
	return nil, ErrMissing
}

// readBlob is the one way to the store after Open, so it keeps the record for Damage.
func (t *Tree) readBlob(id objectID, limit int64) ([]byte, error) {
	data, err := t.store.readKind(plumbing.BlobObject, id, limit)
	if damage, ok := errors.AsType[*StoreError](err); ok {
		for tree := t; tree != nil; tree = tree.outer {
			tree.damage.CompareAndSwap(nil, damage)
		}
	}
	return data, err
}

// readSettings returns an ignore or attributes file of the tree, or "" if it cannot.
// Like git, it follows no symlink there.
func (t *Tree) readSettings(path string) string {
	f, ok := t.Lookup(path)
	if !ok || f.Kind != Regular {
		return ""
	}
	data, _ := t.Read(f, maxSettingsSize) // Damage keeps a fault of the repository
	return string(data)
}

// Damage returns the first StoreError that any method has met, or nil. After one,
// what was made from the tree may be incomplete.
func (t *Tree) Damage() error {
	damage := t.damage.Load()
	if damage != nil {
		return damage
	}
	return nil
}

// Prefetch asks a partial clone's remote for these files at once; git would ask for each alone.
func (t *Tree) Prefetch(files []File) {
	var ids []objectID
	for _, f := range files {
		if f.OffDisk() && f.Kind.hasContent() && !f.InSubmodule {
			ids = append(ids, f.id)
		}
	}
	if len(ids) > 1 {
		t.store.prefetch(ids)
	}
}

// WouldIgnore reports whether git would ignore a new file at this path. In the
// index and in a revision, nothing is ignored.
func (t *Tree) WouldIgnore(path string) bool {
	if inner, innerPath, ok := t.checkoutOf(path); ok {
		return inner.ignored || inner.tree.WouldIgnore(innerPath)
	}
	return t.ignores != nil && t.ignores.ignoresFile(path)
}

// Filter returns the value of git's "filter" attribute for a path, such as
// "git-crypt" or "lfs", or "" if it has none.
func (t *Tree) Filter(path string) string {
	if inner, innerPath, ok := t.checkoutOf(path); ok {
		return inner.tree.Filter(innerPath)
	}
	if t.attributes == nil {
		return ""
	}
	return t.attributes.filter(path)
}

// IsExecutable goes by git's mode where the file is tracked, and else by the disk's.
func (t *Tree) IsExecutable(f File) bool {
	if f.tracked {
		return f.executable
	}
	return t.source != nil && t.source.isExecutable(f)
}

const maxConflictSideSize = 64 << 20

// ConflictSides returns the versions of a path in an unresolved merge: base, ours
// and theirs, less those that do not exist. It returns nil for any other path, and
// if a version cannot be read.
func (t *Tree) ConflictSides(path string) [][]byte {
	if inner, innerPath, ok := t.checkoutOf(path); ok {
		return inner.tree.ConflictSides(innerPath)
	}
	var sides [][]byte
	for _, id := range t.conflicts[path] {
		side, err := t.readBlob(id, maxConflictSideSize)
		if err != nil {
			return nil
		}
		sides = append(sides, side)
	}
	return sides
}

// Close releases open packs and any git process. Paths, Files and bytes that the
// tree has given out stay valid.
func (t *Tree) Close() {
	if t == nil {
		return
	}
	if t.store != nil {
		t.store.close()
	}
	for _, inner := range t.checkouts {
		inner.tree.Close()
	}
}
