package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"dshrules/convert/rule"
)

// locator tells from a path alone whether it is a rule file, and whose.
type locator struct {
	claims []claim
	// The first letters of the places that are not hidden, to pass most paths at a glance.
	initials [256]bool
	// has reports whether the project has a folder, for Place.Needs.
	has func(dir string) bool
}

type claim struct {
	tool  *Tool
	place *Place
	below string // only in this folder or under it
}

func newLocator(global bool, has func(dir string) bool) *locator {
	l := &locator{has: has}
	for _, t := range Tools {
		places := t.Places
		if global {
			places = slices.Clone(t.Global)
			for i := range places {
				places[i].RootOnly = true
			}
		}
		l.add(t, places, "")
	}
	return l
}

func (l *locator) add(t *Tool, places []Place, below string) {
	for i := range places {
		if places[i].Needs == "" || l.has(places[i].Needs) {
			l.claims = append(l.claims, claim{t, &places[i], below})
			l.initials[places[i].Path[0]] = true
		}
	}
}

// locate returns the file at a path, unread, or nil. The outermost place wins.
func (l *locator) locate(name string) *File {
	for start := 0; ; {
		if l.initials[name[start]] {
			for _, c := range l.claims {
				if f := c.take(name, start); f != nil {
					return f
				}
			}
		}
		next := strings.IndexByte(name[start:], '/')
		if next < 0 || start+next+1 == len(name) {
			return nil
		}
		start += next + 1
	}
}

func (c claim) take(name string, start int) *File {
	place := c.place
	if name[start] != place.Path[0] || place.RootOnly && start > 0 {
		return nil
	}
	agentMode, rest, ok := matchPlace(place.Path, name[start:])
	base := name[:max(0, start-1)]
	if !ok || !rule.Within(base, c.below) || rule.Within(name, rule.DSHDir) {
		return nil
	}
	f := &File{Path: name, Tool: c.tool, Place: place, Base: base, AgentMode: agentMode}
	f.Name = ruleName(cmp.Or(rest, path.Base(name)), f)
	f.skipByName(rest)
	return f
}

// matchPlace matches a path that starts where the place does. Hidden folders
// match in any case, as they do for the tools on Windows and macOS.
func matchPlace(place, name string) (agentMode, rest string, ok bool) {
	head, tail, hasMode := strings.Cut(place, "*")
	if len(name) < len(head) || name[:len(head)] != head && (head[0] != '.' || !strings.EqualFold(name[:len(head)], head)) {
		return "", "", false
	}
	rest = name[len(head):]
	if hasMode {
		var nested bool
		if agentMode, rest, nested = strings.Cut(rest, "/"); agentMode == "" || nested != (tail == "/") {
			return "", "", false
		}
	}
	return agentMode, rest, strings.HasSuffix(place, "/") == (rest != "")
}

func ruleName(name string, f *File) string {
	if f.AgentMode != "" {
		return f.AgentMode + "-mode"
	}
	for _, suffix := range slices.Concat(f.Place.Suffixes, prose, []string{".xml"}) {
		if len(name) > len(suffix) && strings.EqualFold(name[len(name)-len(suffix):], suffix) {
			name = name[:len(name)-len(suffix)]
			break
		}
	}
	if strings.HasSuffix(f.Place.Path, "/") {
		return strings.TrimSuffix(name, "/RULE")
	}
	// ".cursorrules" is Cursor's "rules".
	return strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "."), f.Tool.Name)
}

// toolFolders returns the places' folders, with a final slash, and their parents.
var toolFolders = sync.OnceValue(func() (folders []string) {
	for _, t := range Tools {
		for _, p := range t.Places {
			if first, _, ok := strings.Cut(p.Path, "/"); ok {
				folders = append(folders, first+"/", p.Path)
			}
		}
	}
	return append(folders, rule.DSHDir+"/", ownRule.Path, ownSkill.Path)
})

// MayHoldRules reports whether a folder is a tool's own, or lies in one of its
// rule folders. Of the ignored folders, only those are worth entering.
func MayHoldRules(dir string) bool {
	for rest := dir; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
		if rest[0] == '.' && slices.ContainsFunc(toolFolders(), func(folder string) bool {
			// Only the tool's folder itself, or anything in a folder that is a place.
			_, inside, ok := matchPlace(folder, rest+"/x")
			return ok && (inside == "x" || strings.Count(folder, "/") > 1 || folder == ".clinerules/")
		}) {
			return true
		}
	}
	return false
}

// GlobalPaths lists what to read below the home folder: each rule folder, and
// each rule file's own folder, which holds what it imports.
func GlobalPaths() []string {
	var paths []string
	for _, t := range Tools {
		for _, p := range t.Global {
			switch name, _, hasMode := strings.Cut(p.Path, "*"); {
			case hasMode || p.imports != nil && !strings.HasSuffix(name, "/"):
				paths = append(paths, path.Dir(name))
			default:
				paths = append(paths, strings.TrimSuffix(name, "/"))
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return slices.ContainsFunc(paths, func(dir string) bool { return dir != name && rule.Within(name, dir) })
	})
}
