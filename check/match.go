package check

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/rule"
	"dshrules/gitscan"
)

// matcher finds whether a glob matches any file, without trying it on them all.
type matcher struct {
	snap  *gitscan.Tree
	known map[string]bool
	// The files in each folder of a name, and those with a suffix. Both are built on first use.
	byFolder map[string][][]gitscan.File
	bySuffix map[string][]int32
}

// wideSearch is how many misses make an index worth using.
const wideSearch = 256

func (m *matcher) isLive(glob string) bool {
	live, known := m.known[glob]
	if !known {
		live = m.search(glob)
		m.known[glob] = live
	}
	return live
}

func (m *matcher) search(glob string) bool {
	literals := literalsOf(glob)
	prefix, suffix := literals[0], literals[len(literals)-1]
	// What is in a submodule is not listed, and may well match.
	if slices.ContainsFunc(m.snap.Others, func(f gitscan.File) bool { return f.Kind == gitscan.Project && rule.Within(prefix, f.Path) }) {
		return true
	}
	var longest, folder string
	for _, literal := range literals[1:] {
		if inner := strings.Trim(literal, "/"); len(inner) > len(longest) {
			longest = inner
		}
		if names := strings.Split(literal, "/"); len(names) > 2 {
			folder = names[len(names)-2]
		}
	}
	matches := func(f gitscan.File) bool { return strings.Contains(f.Path, longest) && rule.MatchGlob(glob, f.Path) }
	anyMatches := func(files []gitscan.File) bool { return slices.ContainsFunc(files, matches) }
	files := gitscan.WithPrefix(m.snap.Files, prefix)
	first := files[:min(len(files), wideSearch)]
	switch ext := path.Ext(suffix); {
	case anyMatches(first):
		return true
	case len(files) > 16*wideSearch && folder != "":
		return slices.ContainsFunc(m.inFolders(folder), anyMatches)
	case len(files) > 16*wideSearch && ext != "":
		return slices.ContainsFunc(m.withSuffix(ext), func(i int32) bool { return matches(m.snap.Files[i]) })
	}
	return anyMatches(files[len(first):])
}

func (m *matcher) inFolders(name string) [][]gitscan.File {
	if m.byFolder == nil {
		m.byFolder = map[string][][]gitscan.File{}
		m.indexFolders(m.snap.Files, 0)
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
		for i, f := range m.snap.Files {
			ext := path.Ext(f.Path)
			m.bySuffix[ext] = append(m.bySuffix[ext], int32(i))
		}
	}
	return m.bySuffix[ext]
}

// literalsOf returns the plain text before, between and after a glob's wildcards.
func literalsOf(glob string) (literals []string) {
	var literal []byte
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '[':
			i += strings.IndexByte(glob[i:], ']')
			fallthrough
		case '*', '?':
			literals, literal = append(literals, string(literal)), nil
		case '\\':
			i++
			fallthrough
		default:
			literal = append(literal, glob[i])
		}
	}
	return append(literals, string(literal))
}
