package gitscan

import (
	"maps"
	"slices"
	"strings"
)

const memoryLinkPrefix = "-> "

// InMemory returns a working tree with no disk, for tests. files maps each path to
// its text, and a text that starts with "-> " makes a symlink. Its .gitignore and
// .gitattributes files work, and every file that is not ignored counts as tracked.
func InMemory(files map[string]string) *Tree {
	t := &Tree{source: memoryFiles(maps.Clone(files))}
	t.ignores = newIgnoreRules(&ignoreScope{}, t.readSettings)
	t.attributes = &attributeRules{read: t.readSettings}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		f := File{Path: path}
		if strings.HasPrefix(files[path], memoryLinkPrefix) {
			f.Kind = Symlink
		}
		t.Files = append(t.Files, f)
	}
	// Only now can the ignore files be looked up.
	for i, f := range t.Files {
		ignored := t.WouldIgnore(f.Path)
		t.Files[i].Ignored, t.Files[i].tracked = ignored, !ignored
	}
	t.setFiles(t.Files)
	return t
}

// memoryFiles is the fileSource of InMemory.
type memoryFiles map[string]string

func (files memoryFiles) read(f File, limit int64) ([]byte, error) {
	text, ok := files[f.Path]
	text = strings.TrimPrefix(text, memoryLinkPrefix)
	switch {
	case !ok:
		return nil, ErrMissing
	case int64(len(text)) > limit:
		return nil, ErrTooLarge
	}
	return []byte(text), nil
}

func (memoryFiles) isExecutable(File) bool { return false }
