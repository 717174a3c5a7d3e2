package dedup

import (
	"slices"
	"strings"

	"dshrules/convert/lists"
	"dshrules/convert/rule"
)

// candidate is a draft that is ready to be compared.
type candidate struct {
	Draft
	position int
	text     *text        // what is left of its body once the native files are out of it
	asTyped  *text        // the same with its links as they were typed
	pieces   []rule.Piece // of text
	leftOut  []string     // see Group.LeftOut
	replaced []string     // see Group.Replaced
}

// twins are candidates with the same text.
type twins []candidate

// findTwins returns the candidates that make each rule, in the order of each rule's first.
func findTwins(candidates []candidate) []twins {
	for i := range candidates {
		candidates[i].position = i
	}
	var all []twins
	for _, same := range joinCopiesWithLinks(sameText(candidates, func(c candidate) *text { return c.text })) {
		slices.SortFunc(same, func(a, b candidate) int { return a.position - b.position })
		for _, namesakes := range lists.GroupBy(same, func(c candidate) string { return c.Name }) {
			for _, withSameFiles := range twins(namesakes).byBundle() {
				all = append(all, withSameFiles.byScope()...)
			}
		}
	}
	slices.SortFunc(all, func(a, b twins) int { return a[0].position - b[0].position })
	return all
}

// joinCopiesWithLinks joins the sets whose texts were typed alike, and differ only
// because a relative link leads somewhere from one folder and nowhere from another.
func joinCopiesWithLinks(sets [][]candidate) [][]candidate {
	hasLinks := func(set []candidate) bool { return len(set[0].Links) > 0 }
	joined := lists.Filter(sets, func(set []candidate) bool { return !hasLinks(set) })
	for _, copies := range sameText(lists.Filter(sets, hasLinks), func(set []candidate) *text { return set[0].asTyped }) {
		slices.SortStableFunc(copies, func(a, b []candidate) int { return b[0].liveLinks() - a[0].liveLinks() })
		fullest := copies[0]
		for _, other := range copies[1:] {
			if fullest[0].linksAgreeWith(other[0]) {
				fullest = slices.Concat(fullest, other)
			} else {
				joined = append(joined, other)
			}
		}
		joined = append(joined, fullest)
	}
	return joined
}

func (d Draft) liveLinks() int {
	return len(lists.Filter(d.Links, func(target string) bool { return target != "" }))
}

// linksAgreeWith reports whether no link leads to one file here and to another there. In the
// copy of another package, a link that leads somewhere only there is that package's own, and counts too.
func (d Draft) linksAgreeWith(other candidate) bool {
	return slices.EqualFunc(d.Links, other.Links, func(ours, theirs string) bool {
		return ours == theirs || theirs == "" || ours == "" && d.Folder == other.Folder
	})
}

// fullest returns the twin whose text the rule gets: the first with the most links that lead somewhere.
func (t twins) fullest() candidate {
	return slices.MaxFunc(t, func(a, b candidate) int { return a.liveLinks() - b.liveLinks() })
}

// byBundle keeps the skills of two packages apart where their scripts differ, as api's "deploy" and web's may.
func (t twins) byBundle() []twins {
	if lists.All(t, func(c candidate) bool { return c.Folder == t[0].Folder }) {
		return []twins{t}
	}
	return lists.Map(lists.GroupBy(t, func(c candidate) string { return c.bundleHash() }), func(set []candidate) twins { return set })
}

func (d Draft) bundleHash() string {
	if d.BundleSize == 0 {
		return ""
	}
	return d.HashBundle()
}

// byScope keeps twins apart whose scopes no single rule can have. A rule has one list of
// exclusions, and one that waits for its files cannot also be picked by its description.
func (t twins) byScope() []twins {
	if len(t) == 1 {
		return []twins{t}
	}
	exclusions := func(c candidate) string { return strings.Join(slices.Sorted(slices.Values(c.Exclude)), "\n") }
	deciders := t.deciders()
	decides := lists.Set(lists.Map(deciders, func(c candidate) string { return c.ID }))
	coveredFolders := lists.Set(lists.Map(deciders, func(c candidate) string { return c.Folder }))
	// A requested rule may be picked for work that the globs do not match.
	reachesFurther := func(c candidate) bool {
		if deciders[0].Basis == rule.NarrowedByHeader {
			return c.Description != deciders[0].Description
		}
		return deciders[0].Basis != rule.ByConfig && !coveredFolders[c.Folder]
	}
	waitsForFiles := deciders[0].Mode == rule.Glob && t[0].Name == ""
	sets := lists.GroupBy(t, func(c candidate) string {
		switch {
		case decides[c.ID]:
			return exclusions(c)
		case waitsForFiles && c.Mode == rule.Requested && reachesFurther(c):
			return string(rule.Requested)
		}
		return exclusions(deciders[0])
	})
	return lists.Map(sets, func(set []candidate) twins { return set })
}
