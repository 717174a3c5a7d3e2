// Package convert makes a Plan of a tree: the rules for DSH, and an account of
// every file. It writes nothing, and every command starts from a Plan.
package convert

import (
	"slices"

	"dshrules/convert/config"
	"dshrules/convert/dedup"
	"dshrules/convert/dsh"
	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/source/tools"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// The two kinds of tree.
var (
	Project = source.InProject(dsh.With(tools.All))
	Home    = source.InHome(dsh.With(tools.All))
)

// Options are what the command line adds to the config.
type Options struct {
	Layout   source.Layout // Project or Home
	Sources  []string      // the tools to read; nil for the config's, else all
	Personal bool          // read the rule files that git ignores, too
	Codes    []string      // the checks that the config may name
}

// Plan is everything that follows from one tree.
type Plan struct {
	Tree    *gitscan.Tree
	Options Options
	Config  config.Config

	// What was read.
	Sources       source.Set // other tools' files
	Natives       []dsh.Native
	UnreadNatives []source.Unread
	Own           source.Set    // the user's own files in .dsh
	Stored        write.Stored  // the output of earlier runs
	SharedSkills  []*source.Doc // in .agents/skills, which DSH loads itself
	Leftovers     []Leftover

	// What was made of it.
	Groups    []Group
	Namesakes []Namesakes
	Rules     []rule.Rule // converted from Sources, in the order in which they load
	Loaded    []rule.Rule // what DSH gets beside Natives: the user's own rules, then any converted ones
	// LoadedConverted is Rules, or nothing in a repository that has migrated.
	LoadedConverted []rule.Rule
	Accounts        []Account // one for each file of Sources
}

// Build reads the rules of a tree.
func Build(tree *gitscan.Tree, o Options) (*Plan, error) {
	settings, err := config.Read(tree, o.Codes)
	if err != nil {
		return nil, err
	}
	p := &Plan{Tree: tree, Options: o, Config: settings}
	if err := p.readWithSubmodules(); err != nil {
		return nil, err
	}
	own, shared := loadedRules(p.Own.Docs), lists.Map(loadedRules(p.SharedSkills), onlyOnDemand)
	stage := p.stage()
	ids, docs := assignIDs(p.Sources), stage.notYetMigrated(p.Sources.Docs)
	merged := dedup.Run(dedupNatives(p.Natives, tree), slices.Concat(stage.rulesInPlace, shared), drafts(docs, ids, tree))
	p.Groups, p.Namesakes = findNamesakes(withDocs(merged, docs, ids), p.SharedSkills, settings.Prefer)
	p.Groups = nameSkills(p.Groups, slices.Concat(own, shared))
	p.Rules = rulesOf(p.Groups)
	p.LoadedConverted = stage.loaded(p.Rules)
	p.Loaded = slices.Concat(own, p.LoadedConverted)
	p.Accounts = accounts(p.Sources, p.SharedSkills, p.Groups, stage)
	return p, nil
}

// Docs returns every file that was read: other tools', those that DSH loads itself, and the user's own.
func (p *Plan) Docs() []*source.Doc {
	return slices.Concat(p.Sources.Docs, dsh.Docs(p.Natives), p.SharedSkills, p.Own.Docs)
}

// Unread returns every file that gave no rule.
func (p *Plan) Unread() []source.Unread {
	return slices.Concat(p.Sources.Unread, p.UnreadNatives, p.Own.Unread)
}

// Failures returns the other tools' files that could not be read.
func (p *Plan) Failures() []source.Unread {
	return lists.Filter(p.Sources.Unread, func(u source.Unread) bool { return u.Outcome.Status() == outcome.Failed })
}

// AsShared builds the plan of another tree with this plan's options, as the whole team sees it: without personal rules.
func (p *Plan) AsShared(tree *gitscan.Tree) (*Plan, error) {
	shared := p.Options
	shared.Personal = false
	return Build(tree, shared)
}
