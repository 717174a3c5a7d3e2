package gitscan

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// diskWalker lists folders on disk in parallel, and compares them with the index.
// A tracked file is only marked as found, which takes no allocation and no ignore pattern.
type diskWalker struct {
	workers   *workerPool
	top       diskFolder // where the walk starts
	topPrefix string     // of the paths in it

	// The rest is for a working tree, and unset for plain folders.
	root      diskFiles
	enter     func(dir string) bool // see Options.Enter
	textLinks bool                  // symlinks are checked out as files that hold their target
}

// folderVisit is one folder of a walk.
type folderVisit struct {
	prefix  string       // of the paths in it
	tracked []File       // the part of the index that is below it, to be marked in place
	ignores *ignoreScope // nil where ignore files and nested checkouts mean nothing
	result  *listing     // takes what is not tracked
}

func (v folderVisit) path() string { return strings.TrimSuffix(v.prefix, "/") }

// listWorkingTree returns what is there, tracked or not, and the tracked files that
// are gone. Both are sorted by path, and the first reuses the list of tracked files.
func listWorkingTree(r *repo, tracked []File, enter func(dir string) bool) (present, deleted []File) {
	walker := diskWalker{root: diskFiles(r.root), enter: enter, textLinks: r.config.isFalse("core.symlinks")}
	untracked := walker.list(r.root, folderVisit{tracked: tracked, ignores: r.rootIgnoreScope()})
	present, deleted = extract(tracked, func(f *File) bool {
		// A sparse checkout leaves files out, and a submodule need not be checked out.
		return !f.onDisk && !f.skipWorktree && f.Kind != Submodule
	})
	return mergeSorted(present, untracked), deleted
}

// listPlainFolder returns all the files below a place on disk, as if it were at dir.
func listPlainFolder(place, dir string) []File {
	var walker diskWalker
	return walker.list(place, folderVisit{prefix: asPrefix(dir)})
}

// list walks the folder at a place on disk, and returns what is not tracked, sorted by path.
func (w *diskWalker) list(place string, top folderVisit) []File {
	top.result = &listing{}
	w.topPrefix = top.prefix
	var err error
	w.top, err = openFolder(place)
	if err != nil {
		w.addUnlisted(top, err)
		return top.result.files
	}
	defer w.top.close()
	walkInParallel(func(pool *workerPool) {
		w.workers = pool
		w.walk(top)
	})
	files := top.result.flatten()
	// An entry for a whole folder was placed as "name/", which sorts later than "name".
	slices.SortFunc(files, byPath)
	return files
}

func (w *diskWalker) walk(visit folderVisit) {
	contents, err := w.top.list(visit.prefix[len(w.topPrefix):])
	if err != nil {
		w.addUnlisted(visit, err)
		return
	}
	defer contents.release()
	if visit.ignores != nil {
		if w.isNestedCheckout(visit, contents) {
			visit.result.add(File{Path: visit.path(), Kind: Project, Ignored: visit.ignores.ignoresFolder(), onDisk: true})
			return
		}
		if contents.has(ignoreFileName, Regular) {
			place := w.root.place(visit.prefix + ignoreFileName)
			visit.ignores.addFile(func() string { return readOptionalFile(place) })
		}
	}
	w.addEntries(visit, contents.entries)
}

// addEntries goes through a folder's entries and its part of the index side by side: both are sorted.
func (w *diskWalker) addEntries(visit folderVisit, entries []folderEntry) {
	ahead := visit.tracked
	nextTrackedName := func() string { return ahead[0].Path[len(visit.prefix):] }
	for _, entry := range entries {
		for len(ahead) > 0 && nextTrackedName() < entry.name {
			ahead = ahead[1:] // deleted, or a submodule
		}
		switch {
		case entry.name == ".git" || entry.name == ".git/":
		case entry.kind == Folder:
			prefix := visit.pathOf(entry)
			count := countLeading(ahead, prefix)
			w.addFolder(visit, folderVisit{prefix: prefix, tracked: ahead[:count]})
			ahead = ahead[count:]
		case len(ahead) > 0 && nextTrackedName() == entry.name:
			w.markOnDisk(&ahead[0], entry.kind)
			ahead = ahead[1:]
		default:
			path := visit.pathOf(entry)
			visit.result.add(File{Path: path, Kind: entry.kind, Ignored: visit.ignores != nil && visit.ignores.ignoresFile(path)})
		}
	}
}

// pathOf always makes a new string, since the entry's name is about to be overwritten.
func (v folderVisit) pathOf(entry folderEntry) string {
	if v.prefix == "" {
		return strings.Clone(entry.name) // "" + name would be name itself
	}
	return v.prefix + entry.name
}

// addFolder queues a subfolder, unless it is a submodule, or is ignored and not
// wanted. One that holds a tracked file is always walked, whatever ignores it.
func (w *diskWalker) addFolder(parent, child folderVisit) {
	path := child.path()
	if parent.ignores != nil {
		child.ignores = parent.ignores.subfolder(path)
	}
	if len(child.tracked) == 0 && parent.ignores != nil {
		i, ok := indexOfFile(parent.tracked, path)
		if ok && parent.tracked[i].Kind == Submodule {
			parent.tracked[i].onDisk = true // enterCheckouts lists its files, if they are wanted
			return
		}
		if child.ignores.ignoresFolder() && !w.enter(path) {
			parent.result.add(File{Path: path, Kind: Folder, Ignored: true})
			return
		}
	}
	child.result = parent.result.addSubfolder()
	w.workers.run(func() { w.walk(child) })
}

// addUnlisted accounts for a folder that could not be listed. Its tracked files
// are taken to be there, so that reading one says what is wrong.
func (w *diskWalker) addUnlisted(visit folderVisit, cause error) {
	if errors.Is(cause, fs.ErrNotExist) { // deleted during the walk
		return
	}
	visit.result.add(File{Path: visit.path(), Kind: Unreadable})
	for i, f := range visit.tracked {
		w.markOnDisk(&visit.tracked[i], f.Kind)
	}
}

// markOnDisk notes that a tracked path is there, and so is read from the disk.
func (w *diskWalker) markOnDisk(f *File, kindOnDisk Kind) {
	isTextLink := w.textLinks && f.Kind == Symlink
	if !isTextLink {
		f.Kind = kindOnDisk
	}
	f.id, f.onDisk = "", true
}

// isNestedCheckout reports an untracked folder that is a repository of its own.
func (w *diskWalker) isNestedCheckout(visit folderVisit, contents *folderContents) bool {
	if visit.prefix == "" || len(visit.tracked) > 0 {
		return false
	}
	hasDotGit := contents.has(".git/", Folder) || contents.has(".git", Regular) || contents.has(".git", Symlink)
	return hasDotGit && isCheckout(w.root.place(visit.prefix))
}
