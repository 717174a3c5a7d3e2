package convert

import (
	"slices"

	"dshrules/convert/config"
	"dshrules/convert/dsh"
	"dshrules/convert/emit"
	"dshrules/convert/lists"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/write"
)

// Delivered is a rule as the plugin is to send it.
type Delivered struct {
	rule.Rule
	// IsSkill means that DSH has it as a skill, with this text, from a file in .dsh.
	IsSkill bool
	// Files are what its text was read from.
	Files []string
}

// Delivery is what a fresh conversion would leave in .dsh, with the user's own files there.
type Delivery struct {
	Rules []Delivered
	// StaleSkills are generated files that DSH loads itself, though they are out of date.
	StaleSkills []string
}

// Delivery returns the plan's.
func (p *Plan) Delivery() Delivery {
	own := p.Loaded[:len(p.Own.Docs)]
	var d Delivery
	for i, doc := range p.Own.Docs {
		if doc.Holds == source.Rules || dsh.Accepts(doc) {
			d.Rules = append(d.Rules, Delivered{own[i], doc.Holds == source.Skills, filesOf(doc)})
		}
	}
	fresh := lists.Index(p.Loaded[len(own):], func(r rule.Rule) string { return r.ID })
	kept, isCurrent := p.keptOutput(fresh)
	isKept := lists.Set(lists.Map(kept, func(r Delivered) string { return r.ID }))
	groups := lists.Index(lists.Filter(p.Groups, Group.GivesRule), func(g Group) string { return g.ID })
	converted := kept
	for _, r := range lists.Filter(p.Loaded[len(own):], func(r rule.Rule) bool { return !isKept[r.ID] }) {
		isSkill := r.IsSkillInDSH() && isCurrent[emit.Path(r)]
		converted = append(converted, Delivered{r, isSkill, slices.Concat(lists.Map(groups[r.ID].Docs, filesOf)...)})
	}
	slices.SortFunc(converted, func(a, b Delivered) int { return rule.ByFileName(a.Rule, b.Rule) })
	d.Rules = append(d.Rules, converted...)
	for _, g := range p.Stored.Files {
		if paths.Within(g.Path, dsh.SkillsDir) && !isCurrent[g.Path] && p.selectsAny(g.Mark.Sources) {
			d.StaleSkills = append(d.StaleSkills, g.Path)
		}
	}
	return d
}

// keptOutput returns the stored rules that convert would not replace, and says which generated files are as they should be.
func (p *Plan) keptOutput(fresh map[string]rule.Rule) (kept []Delivered, isCurrent map[string]bool) {
	judge := p.Want(config.Rules, false).Judge()
	isStranded := func(e write.Earlier) bool {
		_, state := judge.Obstacle(e)
		return state != write.Settled && !judge.HasSuccessor(e)
	}
	isCurrent = map[string]bool{}
	for _, g := range lists.Filter(p.Stored.Files, func(g emit.Generated) bool { return p.selectsAny(g.Mark.Sources) }) {
		var wanted *rule.Rule
		if r, ok := fresh[g.ID()]; ok {
			wanted = &r
		}
		if wanted != nil && g.Says(*wanted) {
			isCurrent[g.Path] = true
			continue
		}
		stored, isReadable := g.Rule()
		if isReadable && (isStranded(write.EarlierIn(g)) || p.Stored.IsEdited(g, wanted) && !write.HasConflict(g.Text)) {
			if stored.Sources == nil {
				stored.Sources = []rule.Source{{Path: g.Path, Tool: "dsh"}}
			}
			kept, isCurrent[g.Path] = append(kept, Delivered{stored, stored.IsSkillInDSH(), []string{g.Path}}), true
		}
	}
	if p.Stored.Manifest != nil && p.Config.Target != config.None {
		for _, e := range p.Stored.Manifest.Parsed.Entries {
			if p.selectsAny(e.Sources) && isStranded(write.EarlierOf(e)) {
				kept = append(kept, Delivered{Rule: e.Rule, Files: []string{dsh.ManifestPath}})
			}
		}
	}
	return kept, isCurrent
}

// selectsAny is true for the sources of a damaged mark too, of which nothing is known.
func (p *Plan) selectsAny(sources []rule.Source) bool {
	return sources == nil || slices.ContainsFunc(sources, func(s rule.Source) bool { return p.selects(s.Tool) })
}

func filesOf(doc *source.Doc) []string {
	return append(lists.Map(doc.Body.Imports, func(f source.File) string { return f.Path }), doc.File.Path)
}
