package convert

import (
	"slices"

	"dshrules/convert/config"
	"dshrules/convert/dsh"
	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/source"
)

// readWithSubmodules reads again where a symlink or an import turns out to lead into a submodule that is checked out.
func (p *Plan) readWithSubmodules() error {
	for {
		if err := p.read(); err != nil {
			return err
		}
		hasMore, err := p.Tree.EnterCheckouts(p.closedSubmodules())
		if !hasMore || err != nil {
			return err
		}
	}
}

func (p *Plan) closedSubmodules() []string {
	var dirs []string
	for _, u := range p.Unread() {
		if u.Outcome.Reason == outcome.NotCheckedOut {
			dirs = append(dirs, u.Outcome.Other)
		}
	}
	for _, doc := range p.Docs() {
		dirs = append(dirs, doc.Body.ClosedSubmodules()...)
	}
	return dirs
}

func (p *Plan) read() error {
	reader := source.NewReader(p.Tree, p.Options.Layout, source.Options{Personal: p.Options.Personal, SetAside: p.setAside, Override: p.Config.Overrides.For})
	located := reader.Locate()
	found := dsh.Sort(located.Candidates, p.Options.Personal)
	p.Natives, p.UnreadNatives = dsh.ReadNatives(reader, found.Natives)
	imported := reader.ImportedBy(dsh.Docs(p.Natives))
	shared := reader.Read(found.Shared)
	p.SharedSkills, shared.Docs = lists.Partition(shared.Docs, dsh.Accepts)
	p.Sources = p.withoutKindsOff(source.Merge(located.FromSettings, shared, reader.Read(slices.Concat(found.Foreign, imported))))
	p.Own, p.Stored = readFolder(p.Tree, reader, found.Folder)
	p.Leftovers = leftovers(located.LeftBehind)
	return reader.Err()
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
	// A file among rules may turn out to be a command, so those are read first.
	case c.Holds != source.Rules && c.Holds.ComesAcross() && !p.Config.Takes(c.Holds.Kind()):
		why = outcome.Because(outcome.KindOff, string(c.Holds.Kind()))
	}
	return why, why.Reason != ""
}

func (p *Plan) withoutKindsOff(all source.Set) source.Set {
	if p.Config.Kinds == nil {
		return all
	}
	var taken source.Set
	for _, doc := range all.Docs {
		kind := doc.Holds.Kind()
		if p.Config.Takes(kind) {
			taken.Docs = append(taken.Docs, doc)
		} else {
			taken.Unread = append(taken.Unread, source.Unread{Candidate: doc.Candidate, Outcome: outcome.Because(outcome.KindOff, string(kind))})
		}
	}
	return source.Merge(taken, source.Set{Unread: all.Unread})
}

func (p *Plan) selects(tool string) bool {
	selected := p.Options.Sources
	if selected == nil {
		selected = p.Config.Sources
	}
	return selected == nil || slices.Contains(selected, tool)
}
