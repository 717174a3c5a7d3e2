package source

import (
	"strings"

	"dshrules/convert/paths"
	"dshrules/gitscan"
)

// claim says that the files at a place are a tool's.
type claim struct {
	tool  *Tool
	place *Place
	below string // only in this folder or under it
}

// claims tells from a path alone whether it is a rule file, and whose.
type claims struct {
	all []claim
	// initials is true for the first byte of each place. Most names start with another, and need no closer look.
	initials [256]bool
}

func newClaims(tree *gitscan.Tree, layout Layout) *claims {
	cs := &claims{}
	for _, t := range layout.tools {
		places := layout.placesOf(t)
		for i, p := range places {
			if p.Needs == "" || len(gitscan.WithPrefix(tree.Files, p.Needs+"/")) > 0 {
				cs.add(claim{t, &places[i], ""})
			}
		}
	}
	return cs
}

func (cs *claims) add(c claim) {
	cs.all = append(cs.all, c)
	cs.initials[c.place.Path[0]] = true
}

// find returns the candidate at a path. The place that starts nearest the root wins.
func (cs *claims) find(name string) (Candidate, bool) {
	for start := 0; start < len(name); {
		if cs.initials[name[start]] {
			for _, c := range cs.all {
				if candidate, ok := c.take(name, start); ok {
					return candidate, true
				}
			}
		}
		slash := strings.IndexByte(name[start:], '/')
		if slash < 0 {
			break
		}
		start += slash + 1
	}
	return Candidate{}, false
}

// take returns the candidate at a path, if the claim's place starts at name[start].
func (c claim) take(name string, start int) (Candidate, bool) {
	if name[start] != c.place.Path[0] || c.place.RootOnly && start > 0 {
		return Candidate{}, false
	}
	agentMode, inPlace, ok := matchPlace(c.place.Path, name[start:])
	base := name[:max(0, start-1)]
	if !ok || !paths.Within(base, c.below) {
		return Candidate{}, false
	}
	return Candidate{Path: name, Tool: c.tool, Place: c.place, Base: base, AgentMode: agentMode, inPlace: inPlace}.named(), true
}

// matchPlace matches a path that starts where the place does. Hidden names
// match in any letter case, as they do for the tools on Windows and macOS.
func matchPlace(place, name string) (agentMode, inPlace string, ok bool) {
	head, tail, hasMode := strings.Cut(place, "*")
	if len(name) < len(head) {
		return "", "", false
	}
	if name[:len(head)] != head && (head[0] != '.' || !strings.EqualFold(name[:len(head)], head)) {
		return "", "", false
	}
	inPlace = name[len(head):]
	if hasMode {
		var isFolder bool
		agentMode, inPlace, isFolder = strings.Cut(inPlace, "/")
		if agentMode == "" || isFolder != (tail == "/") {
			return "", "", false
		}
	}
	return agentMode, inPlace, strings.HasSuffix(place, "/") == (inPlace != "")
}
