package source

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/paths"
)

// Layout says where the tools' files are in one kind of tree.
type Layout struct {
	// Name says whose rules such a tree holds: "project" or "personal".
	Name  string
	tools []*Tool
	// placesOf lists a tool's places in this kind of tree.
	placesOf func(*Tool) []Place
	// named adapts a place that a tool's settings name.
	named func(Settings, Place) Place
}

// InProject is the layout of a repository. Where two tools claim a path, the first has it.
func InProject(tools []*Tool) Layout {
	return Layout{
		Name:     "project",
		tools:    tools,
		placesOf: func(t *Tool) []Place { return t.Places },
		named:    func(_ Settings, p Place) Place { return p },
	}
}

// InHome is the layout of the user's home folder, where each place is in one spot only.
func InHome(tools []*Tool) Layout {
	return Layout{
		Name:  "personal",
		tools: tools,
		placesOf: func(t *Tool) []Place {
			places := slices.Clone(t.Home)
			for i := range places {
				places[i].RootOnly = true
			}
			return places
		},
		named: func(s Settings, p Place) Place {
			p.Path, p.RootOnly = path.Join(path.Dir(s.Path), p.Path), true
			return p
		},
	}
}

// Roots lists what to read of a tree that is too large to list whole: each
// folder of rules, and each rule file's own folder, which holds what it imports.
func (l Layout) Roots() []string {
	var roots []string
	for _, t := range l.tools {
		for _, p := range l.placesOf(t) {
			name, _, hasMode := strings.Cut(p.Path, "*")
			if hasMode || p.Syntax != nil && !p.IsFolder() {
				roots = append(roots, path.Dir(name))
			} else {
				roots = append(roots, strings.TrimSuffix(name, "/"))
			}
		}
	}
	slices.Sort(roots)
	roots = slices.Compact(roots)
	return slices.DeleteFunc(slices.Clone(roots), func(name string) bool {
		return slices.ContainsFunc(roots, func(dir string) bool { return dir != name && paths.Within(name, dir) })
	})
}

// MayHoldRules reports whether a folder is a tool's own, such as ".cursor", or
// lies in one of its places. Of the ignored folders, only those are worth entering.
func (l Layout) MayHoldRules(dir string) bool {
	for rest := dir; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
		if rest[0] == '.' && l.leadsToPlace(rest) {
			return true
		}
	}
	return false
}

// leadsToPlace is MayHoldRules for a folder whose path starts at a tool's folder.
func (l Layout) leadsToPlace(dir string) bool {
	for _, t := range l.tools {
		for _, p := range l.placesOf(t) {
			isAbove := len(p.Path) > len(dir) && p.Path[len(dir)] == '/' && strings.EqualFold(p.Path[:len(dir)], dir)
			_, _, isInside := matchPlace(p.Path, dir+"/x")
			if isAbove || isInside && p.IsFolder() {
				return true
			}
		}
	}
	return false
}
