// Package gitscan reads the paths and bytes of a working tree, an index or a
// revision. It knows nothing about rules.
package gitscan

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Tree is one consistent view of a project. It is safe for concurrent use.
type Tree struct {
	Root   string // absolute
	Prefix string // the folder it was opened from, relative to Root; "" at the root
	Files  []File // what git would list, sorted by path
	Others []File // seen but not part of the project, sorted by path

	disk  func(path string) string // where a path is on disk
	store *store
	// ignored is nil unless the snapshot is of a working tree.
	ignored func(path string) bool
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

// Read returns the bytes of f, or ErrTooLarge without reading past limit.
func (s *Tree) Read(f File, limit int64) ([]byte, error) {
	if f.OffDisk() {
		return s.store.readKind(plumbing.BlobObject, f.id, limit)
	}
	return readDisk(s.disk(f.Path), f.Kind, limit)
}

// Prefetch asks a partial clone's remote for these files at once; git would ask for each alone.
func (s *Tree) Prefetch(files []File) {
	var ids []objectID
	for _, f := range files {
		if f.OffDisk() && f.hasContent() {
			ids = append(ids, f.id)
		}
	}
	if len(ids) > 1 {
		s.store.prefetch(ids)
	}
}

// WouldIgnore reports whether git would ignore a new file at this path.
func (s *Tree) WouldIgnore(name string) bool { return s.ignored != nil && s.ignored(name) }

// Close releases open packs and any git process.
func (s *Tree) Close() {
	if s != nil && s.store != nil {
		s.store.close()
	}
}

// Lookup finds a path in Files, then in Others.
func (s *Tree) Lookup(name string) (File, bool) {
	for _, files := range [...][]File{s.Files, s.Others} {
		if f, ok := findFile(files, name); ok {
			return f, true
		}
	}
	return File{}, false
}

// Under returns what is below a folder: the project's files, then the others.
func (s *Tree) Under(dir string) []File {
	dir = asPrefix(dir)
	return slices.Concat(WithPrefix(s.Files, dir), WithPrefix(s.Others, dir))
}

// Target is where a path leads once every symlink in it is followed.
type Target struct {
	File
	IsDir bool
	Links []string // the symlinks passed on the way
}

const (
	maxLinks      = 40
	maxLinkLength = 4096
)

// Resolve follows the symlinks in a root-relative path, inside the snapshot
// alone. With ErrPrivate, the target is set if it is an ignored file.
func (s *Tree) Resolve(name string) (Target, error) {
	var t Target
	for rest := name; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := path.Join(t.Path, part)
		switch {
		case next == ".." || strings.HasPrefix(next, "../"):
			return Target{Links: t.Links}, ErrOutside
		case strings.EqualFold(part, ".git"):
			return Target{Links: t.Links}, ErrPrivate
		case next == ".":
			next = ""
		}
		f, found := s.Lookup(next)
		if !found {
			t.File = File{Path: next}
			continue
		}
		if f.Kind != Symlink {
			t.File = f
			return t, endOfPath(&t, rest)
		}
		if t.Links = append(t.Links, next); len(t.Links) > maxLinks {
			return Target{Links: t.Links}, ErrLoop
		}
		to, err := s.Read(f, maxLinkLength)
		if err != nil {
			return Target{Links: t.Links}, err
		}
		if path.IsAbs(string(to)) {
			return Target{Links: t.Links}, ErrOutside
		}
		rest = strings.TrimSuffix(string(to)+"/"+rest, "/")
	}
	t.IsDir = true
	switch {
	case t.Path == "" || len(WithPrefix(s.Files, t.Path+"/")) > 0:
		return t, nil
	case len(WithPrefix(s.Others, t.Path+"/")) > 0:
		return t, ErrPrivate
	}
	return Target{File: File{Path: t.Path}, Links: t.Links}, ErrMissing
}

// endOfPath judges a path that has reached something other than a folder or a link.
func endOfPath(t *Target, rest string) error {
	switch {
	case t.Kind == Project, t.Kind == Submodule:
		return ErrProject
	case t.Kind == Folder:
		return ErrPrivate
	case t.Kind != Regular || rest != "":
		return ErrMissing
	case t.Ignored:
		return ErrPrivate
	}
	return nil
}
