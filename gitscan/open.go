package gitscan

import (
	"errors"
	"fmt"
)

// Options choose which of git's snapshots Open reads. The zero value is the working tree.
type Options struct {
	Staged bool
	Rev    string

	// Enter reports whether to list the files of a folder that git does not look
	// into. Those of an ignored folder go to Others. Those of a submodule or nested
	// checkout go to Files, unless they are ignored. It is only asked for a working
	// tree, and from several goroutines. If it is nil, no such folder is entered.
	Enter func(dir string) bool
}

// Open reads the project that holds dir. Outside git, dir is the root.
func Open(dir string, o Options) (*Tree, error) {
	r, err := discover(dir)
	if err != nil {
		return nil, err
	}
	if o.Enter == nil {
		o.Enter = func(string) bool { return false }
	}
	return openSnapshot(r, o)
}

func openSnapshot(r *repo, o Options) (*Tree, error) {
	t := &Tree{Root: r.root, Prefix: r.prefix, store: &store{repo: r}, snapshot: o}
	t.attributes = r.attributeRules(t.readAttributesFile)
	var err error
	switch {
	case r.gitDir == "" && (o.Staged || o.Rev != ""):
		err = fmt.Errorf("%s is not in a git repository, so it has no index and no revisions", r.root)
	case o.Rev != "":
		err = t.loadRevision(o.Rev)
	case r.bare:
		err = errors.New("a bare repository has no working tree and no index; pass --rev HEAD")
	case o.Staged:
		err = t.loadIndex()
	default:
		err = t.loadWorkingTree(r, o.Enter)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Tree) loadRevision(rev string) error {
	files, err := listRevision(t.store, rev)
	t.setFiles(files)
	return err
}

func (t *Tree) loadIndex() error {
	return withIndex(t.store, func(x *index) {
		t.conflicts = x.conflicts
		t.setFiles(x.stagedFiles())
	})
}

func (t *Tree) loadWorkingTree(r *repo, enter func(dir string) bool) error {
	t.source = diskFiles(r.root)
	t.ignores = newIgnoreRules(r.rootIgnoreScope(), t.readSettings)
	err := withIndex(t.store, func(x *index) {
		present, deleted := listWorkingTree(r, x.files, enter)
		t.conflicts, t.deleted = x.conflicts, deleted
		t.setFiles(present)
	})
	if err != nil {
		return err
	}
	_, isRootUnreadable := t.Lookup("")
	if isRootUnreadable {
		return fmt.Errorf("cannot list %s: check its permissions", r.root)
	}
	return t.enterCheckouts(enter)
}

// readAttributesFile falls back on the index for a file that was deleted, as git does.
func (t *Tree) readAttributesFile(path string) string {
	f, ok := findFile(t.deleted, path)
	if ok && f.Kind == Regular {
		data, _ := t.readBlob(f.id, maxSettingsSize) // Damage keeps a fault of the repository
		return string(data)
	}
	return t.readSettings(path)
}
