package dedup

import (
	"slices"
	"strings"

	"dshrules/convert/lists"
)

// candidate is a draft that is ready to be compared.
type candidate struct {
	Draft
	position int
	text     *text    // what is left of its body once the native files are out of it
	asTyped  *text    // the same with its links as they were typed
	replaced []string // see Group.Replaced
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
		all = append(all, twins(same).byExclusions()...)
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
			if fullest[0].hasLinksOf(other[0]) {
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

// hasLinksOf reports whether each link of the other leads to the same file as here, or to none.
func (d Draft) hasLinksOf(other candidate) bool {
	return slices.EqualFunc(d.Links, other.Links, func(ours, theirs string) bool { return theirs == "" || ours == theirs })
}

// fullest returns the twin whose text the rule gets: the first with the most links that lead somewhere.
func (t twins) fullest() candidate {
	return slices.MaxFunc(t, func(a, b candidate) int { return a.liveLinks() - b.liveLinks() })
}

// byExclusions keeps twins apart whose exclusions differ, since one rule has one list of them.
func (t twins) byExclusions() []twins {
	if len(t) == 1 {
		return []twins{t}
	}
	exclusions := func(c candidate) string { return strings.Join(slices.Sorted(slices.Values(c.Exclude)), "\n") }
	deciders := t.deciders()
	decides := lists.Set(lists.Map(deciders, func(c candidate) string { return c.ID }))
	sets := lists.GroupBy(t, func(c candidate) string {
		if decides[c.ID] {
			return exclusions(c)
		}
		return exclusions(deciders[0])
	})
	return lists.Map(sets, func(set []candidate) twins { return set })
}
