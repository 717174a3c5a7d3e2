package convert

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"dshrules/convert/dedup"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/work"
)

func ruleOf(f *source.File, id string) rule.Rule {
	return rule.Rule{
		ID: id, Mode: f.Mode, Globs: f.Globs, Exclude: f.Exclude, Description: f.Description,
		Sources: []rule.Source{f.Source()}, Body: rule.Join(f.Pieces),
	}
}

// drafts makes one draft of each rule file, and one of all the files for an agent mode.
func (p *Plan) drafts() (drafts []*dedup.Draft, filesOf map[*dedup.Draft][]*source.File) {
	filesOf = make(map[*dedup.Draft][]*source.File, len(p.Files))
	byID := make(map[string]*dedup.Draft, len(p.Files))
	for _, f := range p.Files {
		if !f.IsRule() || p.wasMigrated(f) {
			continue
		}
		d := byID[p.ids[f]]
		if d == nil {
			_, misspelt := f.ForeignScope()
			_, overridden := p.Config.Overrides[f.Path]
			d = &dedup.Draft{
				Rule: ruleOf(f, p.ids[f]), Folder: f.Base, Real: f.Real, Pieces: f.Pieces,
				Flat:   (f.Place.Whole || misspelt && f.Mode == rule.Always) && f.AgentMode == "" && !overridden,
				Stated: len(f.Patterns) > 0 && f.Mode == rule.Glob || f.Mode.IsSkill() && f.Description != "" && f.AgentMode == "",
			}
			byID[d.ID], drafts = d, append(drafts, d)
		}
		filesOf[d] = append(filesOf[d], f)
	}
	work.Each(drafts, func(d *dedup.Draft) {
		if files := filesOf[d]; files[0].AgentMode != "" {
			joinAgentMode(d, files)
		}
		d.Doc = dedup.Parse(d.Body)
	})
	return drafts, filesOf
}

// joinAgentMode puts a mode's files in Roo Code's order, each text once.
func joinAgentMode(d *dedup.Draft, files []*source.File) {
	d.Sources, d.Pieces = nil, nil
	for _, f := range files {
		d.Sources = append(d.Sources, f.Source())
	}
	seen := map[dedup.Hash]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(files), func(a, b *source.File) int {
		return strings.Compare(strings.ToLower(path.Base(a.Path)), strings.ToLower(path.Base(b.Path)))
	}) {
		if hash := dedup.Parse(rule.Join(f.Pieces)).Hash; !seen[hash] {
			seen[hash], d.Pieces = true, append(d.Pieces, f.Pieces...)
		}
	}
	d.Body = rule.Join(d.Pieces)
	d.Description = fmt.Sprintf("Rules for %s tasks (%s's %s mode)", files[0].AgentMode, files[0].Tool.Title, files[0].AgentMode)
}

// covering returns the texts that DSH has in context for everyone without the converted rules.
func (p *Plan) covering() []*dedup.Native {
	var natives []*dedup.Native
	var bodies []string
	add := func(f *source.File) {
		natives = append(natives, &dedup.Native{Paths: []string{f.Path, f.Real}, Folder: f.Base})
		bodies = append(bodies, rule.Join(f.Pieces))
	}
	for _, f := range p.Natives {
		// A repeat is in context if the file that it repeats is.
		if f.IsShared() && cmp.Or(f.Repeats, f).Delivery == source.Whole {
			add(f)
		}
	}
	if p.IsMigrated() {
		_, omitted := rule.FitAlways(p.OwnRules)
		for _, f := range p.Own {
			if f.IsRule() && f.Mode == rule.Always && !slices.ContainsFunc(omitted, func(r rule.Rule) bool { return r.Sources[0].Path == f.Path }) {
				add(f)
			}
		}
	}
	work.Count(len(natives), func(i int) { natives[i].Doc = dedup.Parse(bodies[i]) })
	return natives
}
