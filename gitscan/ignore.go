package gitscan

import (
	"bytes"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"
)

// ignores is one ignore file above those of its parent folders. It is read
// only when an untracked path asks.
type ignores struct {
	parent   *ignores
	dir      string
	foldCase bool
	patterns func() []byte
	compiled func() (m *gitignore.Matcher, whole bool)
}

func newIgnores(parent *ignores, dir, file string, foldCase bool) *ignores {
	g := &ignores{parent: parent, dir: strings.TrimSuffix(dir, "/"), foldCase: foldCase}
	g.patterns = sync.OnceValue(func() []byte {
		data, _ := readDisk(file, Regular, maxSettingsSize) // like git, go on without one that cannot be read
		if foldCase {
			return bytes.ToLower(data)
		}
		return data
	})
	g.compiled = sync.OnceValues(g.compile)
	return g
}

// compile builds the matcher. Only a file that can take a path back needs its
// parents' patterns in the same one.
func (g *ignores) compile() (m *gitignore.Matcher, whole bool) {
	m, whole = gitignore.New(""), bytes.ContainsRune(g.patterns(), '!')
	g.addTo(m, whole)
	return m, whole
}

func (g *ignores) addTo(m *gitignore.Matcher, withParents bool) {
	if withParents && g.parent != nil {
		g.parent.addTo(m, true)
	}
	m.AddPatterns(g.patterns(), g.fold(g.dir))
}

func (g *ignores) match(name string, isDir bool) bool {
	if g == nil {
		return false
	}
	m, whole := g.compiled()
	return m.MatchPath(g.fold(name), isDir) || !whole && g.parent.match(name, isDir)
}

func (g *ignores) fold(name string) string {
	if g.foldCase {
		return strings.ToLower(name)
	}
	return name
}
