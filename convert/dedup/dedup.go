// Package dedup finds text that is said twice, by hashes of its parsed Markdown.
package dedup

import (
	"slices"

	"dshrules/convert/dsh"
	"dshrules/convert/lists"
	"dshrules/convert/rule"
)

// Draft is a rule as its source states it.
type Draft struct {
	rule.Rule
	Folder string // that the source covers; "" for the root
	Real   string // the file with its text
	Pieces []rule.Piece
	Doc    *Document
	Flat   bool // its format cannot state a scope
	Stated bool // its author gave it globs or a description
}

// Native is a text that is in context for everything in a folder.
type Native struct {
	Paths  []string // its names; the first is shown
	Folder string
	Doc    *Document
}

// Group is drafts with one text, and what is left of it.
type Group struct {
	rule.Rule
	Drafts []*Draft

	CoveredBy string   // the file that holds all of it; then it is no rule
	IsPointer bool     // it only names that file
	Dropped   []string // the headings and imports that are in context anyway
	DroppedTo string   // the first file that holds one of those
}

// Run merges drafts with the same text, and drops what a covering text holds.
// The drafts must be in path order.
func Run(natives []*Native, inPlace []rule.Rule, drafts []*Draft) []Group {
	merged := merge(drafts)
	// A rule that the plugin's budget leaves out covers only others that it leaves
	// out, and which those are depends on what is dropped. The set only grows.
	unsent := map[string]bool{}
	for {
		covered, covering := cover(natives, merged, unsent)
		groups := lists.Map(covered, func(g *Group) Group { return *g })
		_, omitted := dsh.FitAlways(Rules(groups))
		known := len(unsent)
		for _, r := range omitted {
			unsent[r.ID] = true
		}
		if len(unsent) == known || known == 0 && !slices.ContainsFunc(omitted, func(r rule.Rule) bool { return covering[r.ID] }) {
			return coverByRules(groups, inPlace)
		}
	}
}

// Rules returns the rules that are left, in the order in which they load.
func Rules(groups []Group) []rule.Rule {
	rules := make([]rule.Rule, 0, len(groups))
	for _, g := range groups {
		if g.CoveredBy == "" {
			rules = append(rules, g.Rule)
		}
	}
	slices.SortFunc(rules, rule.ByFileName)
	return rules
}

// coverByRules finds the groups whose text a migrated repository already has.
func coverByRules(groups []Group, inPlace []rule.Rule) []Group {
	if len(groups) == 0 {
		return groups
	}
	own := map[Hash][]rule.Rule{}
	for _, r := range inPlace {
		hash := Parse(r.Body).Hash
		own[hash] = append(own[hash], r)
	}
	return lists.Map(groups, func(g Group) Group {
		if g.CoveredBy != "" || len(own) == 0 {
			return g
		}
		for _, r := range slices.Concat(own[g.Drafts[0].Doc.Hash], own[Parse(g.Body).Hash]) {
			if r.Mode == rule.Always || r.Mode == g.Mode && slices.Equal(r.Exclude, g.Exclude) && lists.ContainsAll(r.Globs, g.Globs) {
				g.CoveredBy = r.Sources[0].Path
				break
			}
		}
		return g
	})
}
