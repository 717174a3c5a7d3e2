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
	Own           source.Set   // the user's own files in .dsh
	Stored        write.Stored // the output of earlier runs

	// What was made of it.
	Groups   []dedup.Group
	Rules    []rule.Rule // converted from Sources, in the order in which they load
	Loaded   []rule.Rule // what DSH gets beside Natives: the user's own rules, then any converted ones
	Accounts []Account   // one for each file of Sources
}

// Build reads the rules of a tree.
func Build(tree *gitscan.Tree, o Options) (*Plan, error) {
	settings, err := config.Read(tree, o.Codes)
	if err != nil {
		return nil, err
	}
	p := &Plan{Tree: tree, Options: o, Config: settings}
	if err := p.read(); err != nil {
		return nil, err
	}
	own := ownRules(p.Own)
	stage := stageOf(settings, own)
	ids := assignIDs(p.Sources)
	p.Groups = dedup.Run(dedupNatives(p.Natives, tree), stage.rulesInPlace, drafts(stage.unsettled(p.Sources.Docs), ids))
	p.Rules = dedup.Rules(p.Groups)
	p.Loaded = slices.Concat(own, stage.loaded(p.Rules))
	p.Accounts = accounts(p.Sources, ids, p.Groups, stage)
	return p, nil
}

func (p *Plan) read() error {
	reader := source.NewReader(p.Tree, p.Options.Layout, source.Options{Personal: p.Options.Personal, SetAside: p.setAside, Override: p.Config.Override})
	found := dsh.Sort(reader.Locate(), p.Options.Personal)
	p.Natives, p.UnreadNatives = dsh.ReadNatives(reader, found.Natives)
	imported := reader.ImportedBy(dsh.Docs(p.Natives))
	p.Sources = source.Merge(source.Set{Unread: reader.BadSettings}, reader.Read(slices.Concat(found.Foreign, imported)))
	p.Own, p.Stored = readFolder(p.Tree, reader, found.Folder)
	return p.Tree.Damage()
}

// setAside says why the flags or the config leave out another tool's file, if they do.
func (p *Plan) setAside(c source.Candidate) (why outcome.Outcome, isSetAside bool) {
	switch {
	case dsh.Loads(c):
	case !p.selects(c.Tool.Name):
		why.Reason = outcome.Unselected
	case p.Config.Excludes(c.Path):
		why = outcome.Because(outcome.Excluded, config.Path)
	case p.Config.VendoredIn(c.Base, c.Path) != "":
		why = outcome.Because(outcome.Vendored, p.Config.VendoredIn(c.Base, c.Path))
	}
	return why, why.Reason != ""
}

func (p *Plan) selects(tool string) bool {
	selected := p.Options.Sources
	if selected == nil {
		selected = p.Config.Sources
	}
	return selected == nil || slices.Contains(selected, tool)
}

// Docs returns every file that was read: other tools', the native ones and the user's own.
func (p *Plan) Docs() []*source.Doc {
	return slices.Concat(p.Sources.Docs, dsh.Docs(p.Natives), p.Own.Docs)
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
