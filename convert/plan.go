// Package convert makes a Plan from a snapshot: the rules, an account of every
// source file, and the files that are wanted. Every command starts from one.
package convert

import (
	"cmp"
	"slices"

	"dshrules/convert/dedup"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// Options are what the command line adds to the config.
type Options struct {
	Sources []string // the tools to read; nil for the config's, else all
	Ignored bool
	Global  bool
	Codes   []string // the checks that the config may name
}

// Plan is everything that follows from one snapshot.
type Plan struct {
	Tree   *gitscan.Tree
	Config Config
	Global bool
	source.Set
	Existing write.Existing

	Groups   []*dedup.Group
	Rules    []rule.Rule // converted, in the order in which they load
	OwnRules []rule.Rule // one for each file of Own that is a rule
	Accounts []Account   // one for each of Files, then of Own

	sources []string
	ids     map[*source.File]string
}

// Build reads the rules of a snapshot. It writes nothing.
func Build(snap *gitscan.Tree, o Options) (*Plan, error) {
	config, err := readConfig(snap, o.Codes)
	if err != nil {
		return nil, err
	}
	p := &Plan{Tree: snap, Config: config, Global: o.Global, sources: o.Sources}
	if p.sources == nil {
		p.sources = config.Sources
	}
	reader := source.NewReader(snap, source.Options{Global: o.Global, Ignored: o.Ignored, Overrides: config.Overrides, Skip: p.skip})
	if p.Set, err = reader.Read(); err != nil {
		return nil, err
	}
	if err := p.readDSHFolder(reader); err != nil {
		return nil, err
	}
	p.ids = assignIDs(p.Files)
	drafts, filesOf := p.drafts()
	p.Groups = dedup.Run(p.covering(), drafts)
	if p.IsMigrated() {
		p.coverByOwnRules()
	}
	p.Rules, p.Accounts = dedup.Rules(p.Groups), p.accounts(filesOf)
	return p, nil
}

// Unselected is the reason for skipping a file of a tool that was not asked for.
const Unselected = "its tool is not selected"

func (p *Plan) skip(f *source.File) string {
	switch {
	case !p.selects(f.Tool.Name):
		return Unselected
	case p.Config.Excludes(f.Path):
		return "excluded in " + ConfigPath
	}
	return ""
}

func (p *Plan) selects(tool string) bool { return p.sources == nil || slices.Contains(p.sources, tool) }

// IsMigrated reports whether the rules in .dsh are the user's own, and all there is.
func (p *Plan) IsMigrated() bool { return p.Config.Target == write.None }

// Target returns the first that is set: the one asked for, the config's, or the one in the repository.
func (p *Plan) Target(asked write.Target) write.Target {
	return cmp.Or(asked, p.Config.Target, p.Existing.Target())
}

// Loaded returns the rules that reach DSH, in the order in which the plugin loads them.
func (p *Plan) Loaded() []rule.Rule {
	if p.IsMigrated() {
		return p.OwnRules
	}
	return slices.Concat(p.OwnRules, p.Rules)
}

// HasFailures reports whether a rule file could not be read.
func (p *Plan) HasFailures() bool {
	return slices.ContainsFunc(p.Files, func(f *source.File) bool { return f.Failure != nil })
}

// Changes compares the output that is there with the output for a target.
// force lets go of the output of a tool that is unselected or has no source left.
func (p *Plan) Changes(target write.Target, force bool) []write.Change {
	return p.Existing.Compare(write.Want{Target: target, Rules: p.Rules, Fate: p.Fate(force), AnySource: len(p.Files) > 0})
}

// Fate returns the judge of earlier output whose rule is no longer wanted.
func (p *Plan) Fate(force bool) func(string, []rule.Source) write.Fate {
	heldIDs, present := map[string]bool{}, map[string]bool{}
	var held []string
	for _, f := range p.Files {
		present[f.Tool.Name] = present[f.Tool.Name] || f.IsSource()
		if f.Failure != nil || f.Dangles {
			heldIDs[p.ids[f]], held = true, append(held, f.Path)
		}
	}
	for _, f := range p.Tree.Others {
		if f.Kind == gitscan.Unreadable {
			held = append(held, f.Path)
		}
	}
	return func(id string, sources []rule.Source) write.Fate {
		first := sources[0]
		switch {
		case heldIDs[id] || slices.ContainsFunc(held, func(name string) bool { return rule.Within(first.Path, name) }):
			return write.Hold
		case !force && !slices.ContainsFunc(sources, func(s rule.Source) bool { return present[s.Tool] && p.selects(s.Tool) }):
			return write.Guarded
		}
		return write.Drop
	}
}
