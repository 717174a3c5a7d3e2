package gitscan

import (
	"slices"
	"sort"
	"strings"
)

// Kind says what stands at a path.
type Kind uint8

// The kinds after Symlink occur only in Tree.Others.
const (
	Regular    Kind = iota
	Symlink         // its bytes are the target
	Special         // a pipe, socket or device
	Project         // an untracked nested checkout that was not entered
	Submodule       // a submodule that was not entered, or is not checked out
	Folder          // an ignored folder that was not entered
	Unreadable      // a folder that could not be listed
)

// hasContent reports whether there are bytes to read.
func (k Kind) hasContent() bool { return k == Regular || k == Symlink }

// File is one path of a Tree.
type File struct {
	Path string   // relative to the root, with forward slashes
	id   objectID // set where the bytes come from git's store

	Kind        Kind
	Ignored     bool
	InSubmodule bool // it belongs to a submodule or nested checkout that was entered

	tracked    bool
	executable bool // by git's mode

	// What the index says of it, and whether the walk of the working tree found it.
	skipWorktree bool
	intentToAdd  bool
	onDisk       bool
}

// OffDisk reports whether the bytes come from git's store, as those of a file
// outside a sparse checkout do.
func (f File) OffDisk() bool { return f.id != "" }

// IsTracked reports whether the project's own index, or the revision, has the
// file. That is never so for a file that is InSubmodule.
func (f File) IsTracked() bool { return f.tracked && !f.InSubmodule }

// The modes of entries in the index and in tree objects.
const (
	modeKindMask   = 0o170000
	modeTree       = 0o040000
	modeRegular    = 0o100000
	modeSymlink    = 0o120000
	modeGitlink    = 0o160000
	modeExecutable = 0o000100
)

func kindOfGitMode(mode uint32) Kind {
	switch mode & modeKindMask {
	case modeSymlink:
		return Symlink
	case modeGitlink:
		return Submodule
	case modeTree:
		return Folder
	}
	return Regular
}

// track fills in what the index or a tree object says of the file.
func (f *File) track(id objectID, mode uint32) {
	f.id, f.Kind, f.tracked = id, kindOfGitMode(mode), true
	f.executable = f.Kind == Regular && mode&modeExecutable != 0
}

// WithPrefix returns the part of sorted files whose paths start with prefix.
func WithPrefix(files []File, prefix string) []File {
	files = files[firstNotBefore(files, prefix):]
	return files[:countLeading(files, prefix)]
}

// countLeading returns how many files at the start have the prefix. None may sort before it.
func countLeading(files []File, prefix string) int {
	return sort.Search(len(files), func(i int) bool { return !strings.HasPrefix(files[i].Path, prefix) })
}

func firstNotBefore(files []File, path string) int {
	return sort.Search(len(files), func(i int) bool { return files[i].Path >= path })
}

func indexOfFile(files []File, path string) (int, bool) {
	i := firstNotBefore(files, path)
	return i, i < len(files) && files[i].Path == path
}

func findFile(files []File, path string) (File, bool) {
	if i, ok := indexOfFile(files, path); ok {
		return files[i], true
	}
	return File{}, false
}

func byPath(a, b File) int { return strings.Compare(a.Path, b.Path) }

// extract removes the chosen files from a list, in place, and returns them apart.
// slices.DeleteFunc would copy each File to ask about it, which takes three times as long.
func extract(files []File, isChosen func(*File) bool) (rest, chosen []File) {
	kept := 0
	for i := range files {
		if isChosen(&files[i]) {
			chosen = append(chosen, files[i])
			continue
		}
		if kept != i {
			files[kept] = files[i]
		}
		kept++
	}
	return files[:kept], chosen
}

// mergeSorted adds extra to files, both sorted by path. It fills the result from
// the end, in place, since on a large project each copy of the list takes milliseconds.
func mergeSorted(files, extra []File) []File {
	merged := slices.Grow(files, len(extra))[:len(files)+len(extra)]
	for len(extra) > 0 {
		end := len(files) + len(extra) - 1
		if len(files) > 0 && files[len(files)-1].Path > extra[len(extra)-1].Path {
			merged[end] = files[len(files)-1]
			files = files[:len(files)-1]
		} else {
			merged[end] = extra[len(extra)-1]
			extra = extra[:len(extra)-1]
		}
	}
	return merged
}

// parentOf returns the folder that holds a path, which is "" for the root.
func parentOf(path string) string {
	return path[:max(0, strings.LastIndexByte(path, '/'))]
}

// asPrefix returns what the paths below a folder start with.
func asPrefix(dir string) string {
	if dir == "" {
		return ""
	}
	return dir + "/"
}
