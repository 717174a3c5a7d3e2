package gitscan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// walker lists a working tree: what is on disk, merged with the index.
type walker struct {
	workers    *workers
	disk       func(path string) string
	enter      func(dir string) bool
	foldCase   bool
	textLinks  bool // symlinks are checked out as files that hold their target
	outsideGit bool // ignore files and nested checkouts mean nothing
}

func newWalker(disk func(string) string, enter func(string) bool, foldCase bool) *walker {
	return &walker{workers: newWorkers(), disk: disk, enter: enter, foldCase: foldCase}
}

func (w *walker) rootIgnores(files []string) (g *ignores) {
	for _, file := range files {
		g = newIgnores(g, "", file, w.foldCase)
	}
	return g
}

// ignoresFor adds the ignore files of the folders above a path.
func (w *walker) ignoresFor(name string, g *ignores) *ignores {
	for end := range len(name) {
		if end == 0 || name[end-1] == '/' {
			g = newIgnores(g, name[:end], w.disk(name[:end]+".gitignore"), w.foldCase)
		}
	}
	return g
}

func (w *walker) list(prefix string, tracked index, g *ignores) []File {
	var root listing
	w.walk(&root, prefix, tracked, g)
	w.workers.wait()
	untracked := root.flatten()
	// A folder that stands for its files came as "name/" among them.
	slices.SortFunc(untracked, byPath)
	return tracked.present(untracked)
}

// walk marks a folder's tracked files, and lists the others. prefix is its path with a final slash, or "" for the
// root, and tracked is the part of the index below it.
func (w *walker) walk(l *listing, prefix string, tracked index, g *ignores) {
	dir := w.disk(prefix)
	found, err := readFolder(dir)
	defer found.release()
	entries := found.entries
	if err != nil && !os.IsNotExist(err) {
		l.files = append(l.files, File{Path: strings.TrimSuffix(prefix, "/"), Kind: Unreadable})
		for i := range tracked {
			w.found(&tracked[i], tracked[i].Kind)
		}
		return
	}
	for _, e := range entries {
		switch {
		case w.outsideGit || e.name[0] != '.':
		case e.name == ".gitignore" && e.kind == Regular:
			g = newIgnores(g, prefix, filepath.Join(dir, ".gitignore"), w.foldCase)
		case isDotGit(e.name) && prefix != "" && len(tracked) == 0 && isCheckout(dir):
			l.files = []File{{Path: strings.TrimSuffix(prefix, "/"), Kind: Project}}
			return
		}
	}
	var submodules []string
	for _, e := range entries {
		for len(tracked) > 0 && tracked[0].Path[len(prefix):] < e.name {
			if tracked[0].Kind == Submodule {
				submodules = append(submodules, tracked[0].Path[len(prefix):]+"/")
			}
			tracked = tracked[1:]
		}
		switch {
		case isDotGit(e.name), slices.Contains(submodules, e.name):
		case e.kind == Folder:
			var inside index
			name := keep(prefix, e.name)
			inside, tracked = tracked.cut(name)
			w.addFolder(l, name, inside, g)
		case len(tracked) > 0 && tracked[0].Path[len(prefix):] == e.name:
			w.found(&tracked[0], e.kind)
			tracked = tracked[1:]
		default:
			name := keep(prefix, e.name)
			l.files = append(l.files, File{Path: name, Kind: e.kind, Ignored: g.match(name, false)})
		}
	}
}

// found notes that a tracked path is on disk, and so is read from there.
func (w *walker) found(f *File, kind Kind) {
	if !w.textLinks || f.Kind != Symlink {
		f.Kind = kind
	}
	f.id, f.onDisk = "", true
}

func (w *walker) addFolder(l *listing, prefix string, tracked index, g *ignores) {
	name := strings.TrimSuffix(prefix, "/")
	if len(tracked) == 0 && g.match(name, true) && (w.enter == nil || !w.enter(name)) {
		l.files = append(l.files, File{Path: name, Kind: Folder, Ignored: true})
		return
	}
	sub := l.addSubfolder()
	w.workers.run(func() { w.walk(sub, prefix, tracked, g) })
}

// keep joins a path that outlives its folder's buffer, which "" + name would not.
func keep(prefix, name string) string {
	if prefix == "" {
		return strings.Clone(name)
	}
	return prefix + name
}

func isDotGit(name string) bool { return name == ".git" || name == ".git/" }

func isCheckout(dir string) bool {
	_, ok := commonDirOf(followGitFile(filepath.Join(dir, ".git")))
	return ok
}
