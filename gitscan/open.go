package gitscan

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

// Options choose what Open reads. The zero value is the working tree.
type Options struct {
	Staged bool
	Rev    string
	// Enter reports whether the files of an ignored folder belong in Others.
	Enter func(dir string) bool
}

// Open reads the project that holds dir. Outside git, dir is the root.
func Open(dir string, o Options) (*Tree, error) {
	r, err := discover(dir)
	if err != nil {
		return nil, err
	}
	s := &Tree{Root: r.root, Prefix: r.prefix, store: &store{repo: r}}
	s.disk = func(name string) string { return r.root + string(filepath.Separator) + name }
	if err := s.list(r, o); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Tree) list(r *repo, o Options) error {
	switch {
	case r.gitDir == "" && (o.Staged || o.Rev != ""):
		return fmt.Errorf("%s is not in a git repository, so it has no index and no revisions", r.root)
	case o.Rev != "":
		files, err := listRevision(s.store, o.Rev)
		s.split(files)
		return err
	case r.bare:
		return errors.New("a bare repository has no working tree and no index; pass --rev HEAD")
	}
	index, err := readIndex(r)
	if err != nil {
		return err
	}
	if o.Staged {
		s.split(index.staged())
		return nil
	}
	w := newWalker(s.disk, o.Enter, r.config.isTrue("core.ignorecase"))
	w.textLinks = r.config.isFalse("core.symlinks")
	excludes := w.rootIgnores(r.excludeFiles())
	s.ignored = func(name string) bool { return w.ignoresFor(name, excludes).match(name, false) }
	s.split(w.list("", index, excludes))
	if len(s.Others) > 0 && s.Others[0].Path == "" {
		return fmt.Errorf("cannot list %s: check its permissions", r.root)
	}
	return nil
}

// split deals sorted files to Files and Others, in place.
func (s *Tree) split(files []File) {
	s.Files = slices.DeleteFunc(files, func(f File) bool {
		other := f.Ignored || f.Kind > Symlink
		if other {
			s.Others = append(s.Others, f)
		}
		return other
	})
}
