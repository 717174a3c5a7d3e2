package convert

import (
	"slices"

	"dshrules/convert/dedup"
	"dshrules/convert/lists"
	"dshrules/convert/markdown"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/words"
)

// Group is twins, and what becomes of their text.
type Group struct {
	dedup.Group
	Docs []*source.Doc
	// PassedOverFor is the file with the same name that the config prefers, or "".
	PassedOverFor string
}

// GivesRule reports whether the text is neither in DSH already nor passed over.
func (g Group) GivesRule() bool { return g.HeldBy == "" && g.PassedOverFor == "" }

// WithPreface returns the group's rule with what the model must know to follow its text.
func (g Group) WithPreface() rule.Rule {
	r := g.Rule
	r.Body = words.Join("\n\n", g.Preface, r.Body)
	return r
}

// withDocs finds the docs that each group was made of.
func withDocs(groups []dedup.Group, docs []*source.Doc, ids map[source.Key]string) []Group {
	byID := make(map[string][]*source.Doc, len(docs))
	for _, doc := range docs {
		byID[ids[doc.Key()]] = append(byID[ids[doc.Key()]], doc)
	}
	return lists.Map(groups, func(g dedup.Group) Group {
		group := Group{Group: g}
		for _, draft := range g.Drafts {
			group.Docs = append(group.Docs, byID[draft.ID]...)
		}
		return group
	})
}

// rulesOf returns the rules that are left, in the order in which they load.
func rulesOf(groups []Group) []rule.Rule {
	rules := lists.Map(lists.Filter(groups, Group.GivesRule), func(g Group) rule.Rule {
		r := g.WithPreface()
		if r.Bundle != "" {
			r.Body = "This skill's files are in " + markdown.CodeSpan(r.Bundle+"/") + ", and the relative paths below start there.\n\n" + r.Body
		}
		return r
	})
	slices.SortFunc(rules, rule.ByFileName)
	return rules
}
