package check

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/glob"
	"dshrules/convert/paths"
	"dshrules/gitscan"
)

// matcher finds whether a glob matches any file, without trying it on them all.
type matcher struct {
	tree  *gitscan.Tree
	known map[string]bool
	// The files in each folder of a name, and those with a suffix. Both are built on first use.
	byFolder map[string][][]gitscan.File
	bySuffix map[string][]int32
}

func newMatcher(tree *gitscan.Tree) *matcher { return &matcher{tree: tree, known: map[string]bool{}} }

// wideSearch is how many misses make an index worth using.
const wideSearch = 256

func (m *matcher) isLive(pattern string) bool {
	live, known := m.known[pattern]
	if !known {
		live = m.search(pattern)
		m.known[pattern] = live
	}
	return live
}

func (m *matcher) search(pattern string) bool {
	literals := glob.Literals(pattern)
	prefix, suffix := literals[0], literals[len(literals)-1]
	// What is in a submodule is not listed, and may well match.
	if slices.ContainsFunc(m.tree.Others, func(f gitscan.File) bool {
		return (f.Kind == gitscan.Project || f.Kind == gitscan.Submodule) && paths.Within(prefix, f.Path)
	}) {
		return true
	}
	// A path that matches has the longest literal, and any folder name that stands between two slashes.
	var longest, folder string
	for _, literal := range literals[1:] {
		inner, names := strings.Trim(literal, "/"), strings.Split(literal, "/")
		if len(inner) > len(longest) {
			longest = inner
		}
		if len(names) > 2 {
			folder = names[len(names)-2]
		}
	}
	matches := func(f gitscan.File) bool { return strings.Contains(f.Path, longest) && glob.Match(pattern, f.Path) }
	anyMatches := func(files []gitscan.File) bool { return slices.ContainsFunc(files, matches) }
	files := gitscan.WithPrefix(m.tree.Files, prefix)
	first := files[:min(len(files), wideSearch)]
	ext := path.Ext(suffix)
	switch {
	case anyMatches(first):
		return true
	case len(files) > 16*wideSearch && folder != "":
		return slices.ContainsFunc(m.inFolders(folder), anyMatches)
	case len(files) > 16*wideSearch && ext != "":
		return slices.ContainsFunc(m.withSuffix(ext), func(i int32) bool { return matches(m.tree.Files[i]) })
	}
	return anyMatches(files[len(first):])
}

func (m *matcher) inFolders(name string) [][]gitscan.File {
	if m.byFolder == nil {
		m.byFolder = map[string][][]gitscan.File{}
		m.indexFolders(m.tree.Files, 0)
	}
	return m.byFolder[name]
}

// indexFolders takes sorted files whose paths share their first depth bytes.
func (m *matcher) indexFolders(files []gitscan.File, depth int) {
	for len(files) > 0 {
		name, _, isFolder := strings.Cut(files[0].Path[depth:], "/")
		inside := files[:1]
		if isFolder {
			end := depth + len(name) + 1
			inside = gitscan.WithPrefix(files, files[0].Path[:end])
			m.byFolder[name] = append(m.byFolder[name], inside)
			m.indexFolders(inside, end)
		}
		files = files[len(inside):]
	}
}

func (m *matcher) withSuffix(ext string) []int32 {
	if m.bySuffix == nil {
		m.bySuffix = map[string][]int32{}
		for i, f := range m.tree.Files {
			ext := path.Ext(f.Path)
			m.bySuffix[ext] = append(m.bySuffix[ext], int32(i))
		}
	}
	return m.bySuffix[ext]
}
