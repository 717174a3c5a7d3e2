package gitscan

import (
	"strings"
	"sync"
)

const ignoreFileName = ".gitignore"

// ignoreFile is one file of ignore patterns. It is read and compiled at most once,
// and only when an untracked path asks.
type ignoreFile struct {
	weaker     *ignoreFile // the next to ask, if no pattern here fits
	prefix     string      // of the paths in its folder
	forFiles   func() patternSet
	forFolders func() patternSet
}

func newIgnoreFile(weaker *ignoreFile, dir string, foldCase bool, read func() string) *ignoreFile {
	content := sync.OnceValue(read)
	return &ignoreFile{
		weaker:     weaker,
		prefix:     asPrefix(dir),
		forFiles:   sync.OnceValue(func() patternSet { return newPatternSet(content(), foldCase) }),
		forFolders: sync.OnceValue(func() patternSet { return newPatternSet(withoutFinalSlashes(content()), foldCase) }),
	}
}

// withoutFinalSlashes turns "build/" into "build", so that a patternSet can match a folder with it.
func withoutFinalSlashes(lines string) string {
	var changed strings.Builder
	for line := range strings.Lines(lines) {
		if pattern, ok := strings.CutSuffix(strings.TrimRight(line, " \r\n"), "/"); ok {
			line = asPatternLine(pattern)
		}
		changed.WriteString(line)
	}
	return changed.String()
}

// excludes lets the strongest file with a fitting pattern decide. It does not
// look at the folders above the path.
func (strongest *ignoreFile) excludes(path string, isDir bool) bool {
	for file := strongest; file != nil; file = file.weaker {
		patterns := file.forFiles
		if isDir {
			patterns = file.forFolders
		}
		matched, negated := patterns().match(path[len(file.prefix):])
		if matched {
			return !negated
		}
	}
	return false
}

// ignoreScope is what decides about the paths directly in one folder.
type ignoreScope struct {
	parent   *ignoreScope // nil at the root
	dir      string
	files    *ignoreFile // the strongest that applies here, or nil
	foldCase bool

	decided       sync.Once
	folderIgnored bool
}

// newRootScope starts from the ignore files outside the tree, weakest first.
func newRootScope(outsideFiles []string, foldCase bool) *ignoreScope {
	root := &ignoreScope{foldCase: foldCase}
	for _, name := range outsideFiles {
		root.addFile(func() string { return readOptionalFile(name) })
	}
	return root
}

// subfolder returns the scope of a folder directly in this one, as yet without its own ignore file.
func (s *ignoreScope) subfolder(dir string) *ignoreScope {
	return &ignoreScope{parent: s, dir: dir, files: s.files, foldCase: s.foldCase}
}

// addFile adds the folder's own ignore file. It must come before any use of the scope's subfolders.
func (s *ignoreScope) addFile(read func() string) {
	s.files = newIgnoreFile(s.files, s.dir, s.foldCase, read)
}

// ignoresFolder reports whether the scope's own folder is ignored. Nothing below
// such a folder can be taken back.
func (s *ignoreScope) ignoresFolder() bool {
	s.decided.Do(func() {
		s.folderIgnored = s.parent != nil && (s.parent.ignoresFolder() || s.parent.files.excludes(s.dir, true))
	})
	return s.folderIgnored
}

// ignoresFile reports whether a file directly in the folder is ignored.
func (s *ignoreScope) ignoresFile(path string) bool {
	return s.ignoresFolder() || s.files.excludes(path, false)
}

// ignoreRules answers for any path, where the walk only answers for those it meets.
type ignoreRules struct {
	read func(path string) string // a file of the tree, or "" if there is none

	mu     sync.Mutex
	scopes map[string]*ignoreScope // by folder
}

func newIgnoreRules(root *ignoreScope, read func(path string) string) *ignoreRules {
	root.addFile(func() string { return read(ignoreFileName) })
	return &ignoreRules{read: read, scopes: map[string]*ignoreScope{"": root}}
}

func (r *ignoreRules) ignoresFile(path string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.scopeOf(parentOf(path)).ignoresFile(path)
}

// scopeOf keeps each scope, so that asking about many paths compiles no file twice.
func (r *ignoreRules) scopeOf(dir string) *ignoreScope {
	scope, ok := r.scopes[dir]
	if !ok {
		scope = r.scopeOf(parentOf(dir)).subfolder(dir)
		scope.addFile(func() string { return r.read(dir + "/" + ignoreFileName) })
		r.scopes[dir] = scope
	}
	return scope
}
