package gitscan

import (
	"maps"
	"slices"
)

// With returns the tree as it would be with some files written and others removed.
// It shares what is open with this tree, so only this one is to be closed.
func (t *Tree) With(written map[string]string, removed []string) *Tree {
	isGone := make(map[string]bool, len(removed))
	for _, path := range removed {
		isGone[path] = true
	}
	kept := slices.DeleteFunc(mergeSorted(slices.Clone(t.Files), t.Others), func(f File) bool {
		_, isWritten := written[f.Path]
		return isWritten || isGone[f.Path]
	})
	var added []File
	for _, path := range slices.Sorted(maps.Keys(written)) {
		old, exists := t.Lookup(path)
		added = append(added, File{Path: path, Ignored: old.Ignored || !exists && t.WouldIgnore(path), tracked: old.tracked, onDisk: true})
	}
	changed := &Tree{
		Root: t.Root, Prefix: t.Prefix, source: overlay{written, t.source}, store: t.store, home: t.home,
		ignores: t.ignores, attributes: t.attributes, checkouts: maps.Clone(t.checkouts), snapshot: t.snapshot, outer: t,
	}
	changed.setFiles(mergeSorted(kept, added))
	return changed
}

// overlay is the fileSource of With.
type overlay struct {
	written map[string]string
	under   fileSource // nil for the index and for a revision
}

func (o overlay) read(f File, limit int64) ([]byte, error) {
	text, isWritten := o.written[f.Path]
	switch {
	case isWritten && int64(len(text)) > limit:
		return nil, ErrTooLarge
	case isWritten:
		return []byte(text), nil
	case o.under == nil:
		return nil, ErrMissing
	}
	return o.under.read(f, limit)
}

func (o overlay) isExecutable(f File) bool { return o.under != nil && o.under.isExecutable(f) }

func (t *Tree) isOverlaid(path string) bool {
	o, _ := t.source.(overlay)
	_, isWritten := o.written[path]
	return isWritten
}
