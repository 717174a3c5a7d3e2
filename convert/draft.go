package convert

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"dshrules/convert/config"
	"dshrules/convert/dedup"
	"dshrules/convert/dsh"
	"dshrules/convert/lists"
	"dshrules/convert/parallel"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// drafts makes one draft of each doc, and one of all the docs for an agent mode, which share an id.
func drafts(docs []*source.Doc, ids map[source.Key]string, c config.Config) []*dedup.Draft {
	idOf := func(d *source.Doc) string { return ids[d.Key()] }
	return parallel.Map(lists.GroupBy(docs, idOf), func(parts []*source.Doc) *dedup.Draft {
		f := parts[0]
		_, misspelt := f.ForeignScope()
		_, overridden := c.Overrides[f.Path]
		d := &dedup.Draft{
			Rule: f.Rule(idOf(f)), Folder: f.Base, Real: f.File.Path, Pieces: f.Body.Pieces,
			Flat:   (f.Place.NoHeader && !f.IsImported() || misspelt && f.Scope.Mode == rule.Always) && f.AgentMode == "" && !overridden,
			Stated: len(f.Scope.Patterns) > 0 && f.Scope.Mode == rule.Glob || f.Scope.Mode.IsOnDemand() && f.Scope.Description != "" && f.AgentMode == "",
		}
		if f.AgentMode != "" {
			joinAgentMode(d, parts)
		}
		d.Doc = dedup.Parse(d.Body)
		return d
	})
}

// joinAgentMode puts a mode's files in Roo Code's order, each text once.
func joinAgentMode(d *dedup.Draft, docs []*source.Doc) {
	d.Sources, d.Pieces = lists.Map(docs, func(doc *source.Doc) rule.Source { return doc.Source() }), nil
	seen := map[dedup.Hash]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(docs), func(a, b *source.Doc) int {
		return strings.Compare(strings.ToLower(path.Base(a.Path)), strings.ToLower(path.Base(b.Path)))
	}) {
		if hash := dedup.Parse(f.Body.Text()).Hash; !seen[hash] {
			seen[hash], d.Pieces = true, append(d.Pieces, f.Body.Pieces...)
		}
	}
	d.Body = rule.Join(d.Pieces)
	d.Description = fmt.Sprintf("Rules for %s tasks (%s's %s mode)", docs[0].AgentMode, docs[0].Tool.Title, docs[0].AgentMode)
}

// holders returns the native files that DSH sends whole, and to everyone.
func holders(natives []dsh.Native) []*dedup.Native {
	certain := lists.Filter(natives, func(n dsh.Native) bool { return n.IsShared() && n.Delivery == dsh.InFull })
	return parallel.Map(certain, func(n dsh.Native) *dedup.Native {
		return &dedup.Native{Paths: []string{n.Path, n.File.Path}, Folder: n.Base, Doc: dedup.Parse(n.Body.Text())}
	})
}
