package source

import (
	"slices"
	"strings"

	"dshrules/convert/paths"
	"dshrules/gitscan"
)

// Locate returns a candidate for each path of the tree that is in a tool's place, in path order.
func (r *Reader) Locate() []Candidate {
	l := locator{Reader: r}
	for _, entries := range [][]gitscan.File{r.tree.Files, r.tree.Others} {
		for _, entry := range entries {
			l.visit(entry.Path, entry, nil)
		}
	}
	slices.SortStableFunc(l.found, ByPath)
	return l.found
}

type locator struct {
	*Reader
	found []Candidate
}

// visit looks at what stands at name: the entry itself, or the entry as it is
// seen through a linked folder. entered has the folders that links have led to on the way.
func (l *locator) visit(name string, entry gitscan.File, entered map[string]bool) {
	if entry.Kind == gitscan.Symlink && l.layout.MayHoldRules(name) && !l.isInOwnFolder(name) {
		target, err := l.tree.Resolve(entry.Path)
		if target.IsDir && (err == nil || l.options.Personal && entry.Ignored) {
			l.enter(name, target.Path, entered)
			return
		}
	}
	candidate, ok := l.claims.find(name)
	if !ok && entry.Kind != gitscan.Regular && entry.Kind != gitscan.Special {
		candidate, ok = l.closedFolder(name, entry)
	}
	if ok {
		candidate.Entry = entry
		l.found = append(l.found, candidate)
	}
}

// isInOwnFolder knows DSH's own places, whose links the plugin does not follow.
func (l *locator) isInOwnFolder(name string) bool {
	candidate, ok := l.claims.find(name + "/rule")
	return ok && candidate.Place.NeverPersonal
}

// enter visits the files of the folder that a link leads to. It enters each folder once, which ends loops.
func (l *locator) enter(link, dir string, entered map[string]bool) {
	if entered[dir] || paths.Within(link, dir) {
		return
	}
	if entered == nil {
		entered = map[string]bool{}
	}
	entered[dir] = true
	for _, entry := range l.tree.Under(dir) {
		l.visit(link+entry.Path[len(dir):], entry, entered)
	}
}

// closedFolder makes one candidate of a rule folder that cannot be entered, so
// that it is accounted for: a dangling link, a submodule, or one that cannot be listed.
func (l *locator) closedFolder(name string, entry gitscan.File) (Candidate, bool) {
	if entry.Kind == gitscan.Folder || !l.layout.MayHoldRules(name) {
		return Candidate{}, false
	}
	// These paths stand for any rule that the folder may hold.
	inside := []string{name + "/rule"}
	// A tool's whole folder, such as ".cursor", counts only if it cannot be listed: a linked one may hold no rules.
	if entry.Kind == gitscan.Unreadable {
		for _, c := range l.claims.all {
			_, belowToolFolder, _ := strings.Cut(c.place.Path, "/")
			inside = append(inside, name+"/"+belowToolFolder+"rule")
		}
	}
	for _, path := range inside {
		if candidate, ok := l.claims.find(path); ok {
			candidate.Path, candidate.inPlace = name, ""
			return candidate, true
		}
	}
	return Candidate{}, false
}
