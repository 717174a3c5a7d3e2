package dedup

import (
	"slices"
	"strings"

	"dshrules/convert/lists"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
)

// merge groups the drafts that have one text, in the order of each group's first.
func merge(drafts []*Draft) []Group {
	twins := make(map[Hash][]*Draft, len(drafts))
	order := make(map[*Draft]int, len(drafts))
	for i, d := range drafts {
		twins[d.Doc.Hash], order[d] = append(twins[d.Doc.Hash], d), i
	}
	groups := make([]Group, 0, len(drafts))
	for _, d := range drafts {
		if same := twins[d.Doc.Hash]; same[0] == d {
			groups = append(groups, mergeTwins(same)...)
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return order[a.Drafts[0]] - order[b.Drafts[0]] })
	return groups
}

// mergeTwins makes one rule of them all, or one for each set of exclusions.
func mergeTwins(twins []*Draft) (groups []Group) {
	stated := slices.DeleteFunc(slices.Clone(twins), func(d *Draft) bool { return !d.Stated || d.Mode == rule.Always })
	yields := func(d *Draft) bool {
		return d.Flat && slices.ContainsFunc(stated, func(twin *Draft) bool { return paths.Within(twin.Folder, d.Folder) })
	}
	mode := rule.Manual
	for _, d := range twins {
		if !yields(d) && slices.Index(rule.Modes, d.Mode) < slices.Index(rule.Modes, mode) {
			mode = d.Mode
		}
	}
	decides := func(d *Draft) bool { return d.Mode == mode && !yields(d) }
	exclusions := func(d *Draft) string { return strings.Join(slices.Sorted(slices.Values(d.Exclude)), "\n") }
	first := exclusions(twins[slices.IndexFunc(twins, decides)])
	members := map[string][]*Draft{}
	var keys []string
	for _, d := range twins {
		key := first
		if decides(d) {
			key = exclusions(d)
		}
		if members[key] == nil {
			keys = append(keys, key)
		}
		members[key] = append(members[key], d)
	}
	for _, key := range keys {
		groups = append(groups, newGroup(members[key], mode, decides))
	}
	return groups
}

func newGroup(drafts []*Draft, mode rule.Mode, decides func(*Draft) bool) Group {
	g := Group{Rule: rule.Rule{ID: drafts[0].ID, Mode: mode, Body: drafts[0].Body}, Drafts: drafts}
	var descriptions, folders []string
	for _, d := range drafts {
		g.Sources = append(g.Sources, d.Sources...)
		if decides(d) {
			g.Globs, g.Exclude, folders = append(g.Globs, d.Globs...), d.Exclude, append(folders, d.Folder)
		}
		// A description decides when a requested rule applies, so each of them counts.
		if d.Description != "" && (descriptions == nil || mode == rule.Requested) {
			descriptions = append(descriptions, d.Description)
		}
	}
	if len(drafts) > 1 {
		g.Sources, g.Globs = lists.Unique(g.Sources), lists.Unique(g.Globs)
		descriptions, folders = lists.Unique(descriptions), lists.Unique(folders)
	}
	g.Description = strings.Join(descriptions, "; ")
	if mode.IsOnDemand() && !slices.Contains(folders, "") {
		g.Description = strings.TrimSuffix("For work in "+strings.Join(folders, "/ and ")+"/: "+g.Description, ": ")
	}
	return g
}
