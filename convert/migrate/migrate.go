// Package migrate turns a Plan into files that the user owns.
//
// Its changes are ordered so that a run may stop after any of them: first the
// new files, then the config that records them, then the end of the generated
// output, and only then the sources.
package migrate

import (
	"cmp"
	"maps"
	"slices"

	"dshrules/convert"
	"dshrules/convert/config"
	"dshrules/convert/dsh"
	"dshrules/convert/emit"
	"dshrules/convert/outcome"
	"dshrules/convert/rule"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// Migration is what migrate does, and its account of it.
type Migration struct {
	Changes  []write.Change
	Moves    []Move
	Adopted  []Adoption
	Mentions []Mention

	plan     *convert.Plan
	migrated map[string]config.Migrated
	current  map[string]rule.Rule // the plan's rules, by id
}

// Move says where one source's text goes.
type Move struct {
	convert.Account
	To      string // "" where it goes nowhere
	Removed bool
	Kept    string // why --remove-sources leaves the file
}

// Adoption is generated output that becomes the user's as it is.
type Adoption struct{ Path, Why string }

// New plans a migration. With a History, it also removes the sources that are safe to.
func New(p *convert.Plan, history *History) (*Migration, error) {
	m := &Migration{plan: p, migrated: map[string]config.Migrated{}, current: map[string]rule.Rule{}}
	for _, r := range p.Rules {
		m.current[r.ID] = r
	}
	for _, f := range p.Accounts {
		if record, ok := p.Config.Migrated[f.Path]; ok {
			m.migrated[f.Path] = record
		}
	}
	edited, cleanup := m.adoptFiles()
	rules, paths := name(p, edited, m.Adopted)
	m.record(paths, edited)
	for _, r := range rewriteReferences(p, rules, m.migrated) {
		m.create(r)
	}
	// A rule that keeps its id has just replaced its generated file.
	written := map[string]bool{}
	for _, c := range m.Changes {
		written[c.Path] = true
	}
	cleanup = slices.DeleteFunc(cleanup, func(c write.Change) bool { return written[c.Path] })
	cleanup = append(cleanup, m.adoptManifest()...)
	if len(p.Accounts)+len(p.Config.Migrated)+len(m.Changes)+len(cleanup) == 0 {
		return m, nil
	}
	withRecord := m.setConfig(p.Config.File.Text)
	m.Changes = p.Stored.Vet(append(m.Changes, cleanup...))
	if history == nil {
		return m, nil
	}
	if err := m.removeSources(history); err != nil {
		return nil, err
	}
	m.setConfig(withRecord)
	return m, nil
}

// adoptFiles ends the generated files. One that has something which the sources
// lack loses only its mark; edited holds those that stand for a current rule.
func (m *Migration) adoptFiles() (edited map[string]string, changes []write.Change) {
	p, edited := m.plan, map[string]string{}
	judge := p.Want(config.None, false).Judge()
	for _, g := range p.Stored.Files {
		c := write.Change{Kind: write.Update, Path: g.Path, Old: g.Text, New: g.AsOwn()}
		var wanted *rule.Rule
		if r, ok := m.current[g.ID()]; ok {
			wanted = &r
		}
		isEdited := p.Stored.IsEdited(g, wanted)
		obstacle, state := judge.Obstacle(write.EarlierIn(g))
		switch {
		case isEdited && wanted != nil && g.Mark.Seal != wanted.Seal():
			m.Adopted = append(m.Adopted, Adoption{g.Path, "it was edited by hand, and " + wanted.Sources[0].Path + " changed too; merge the two files"})
		case isEdited:
			edited[g.ID()] = g.Path
			m.Adopted = append(m.Adopted, Adoption{g.Path, "it was edited by hand"})
		case state == write.OutOfReach:
			m.Adopted = append(m.Adopted, Adoption{g.Path, obstacle.Path + " cannot be read"})
		case state == write.ToolGone:
			m.Adopted = append(m.Adopted, Adoption{g.Path, obstacle.Path + " is gone or not selected"})
		default:
			c.Kind, c.New = write.Remove, ""
		}
		changes = append(changes, c)
	}
	return edited, changes
}

func (m *Migration) adoptManifest() []write.Change {
	p := m.plan
	old := p.Stored.Manifest
	if old == nil {
		return nil
	}
	judge := p.Want(config.None, false).Judge()
	for _, e := range old.Parsed.Entries {
		if obstacle, state := judge.Obstacle(write.EarlierOf(e)); state != write.Settled {
			m.create(e.Rule)
			m.Adopted = append(m.Adopted, Adoption{emit.Path(e.Rule), "it was in the manifest, and " + obstacle.Path + " is gone, not selected or unreadable"})
		}
	}
	return []write.Change{{Kind: write.Remove, Path: dsh.ManifestPath, Old: old.Text, Refusal: old.Refusal()}}
}

// create adds a rule's file, unless an interrupted run has left it already.
func (m *Migration) create(r rule.Rule) {
	c := write.Change{Kind: write.Create, Path: emit.Path(r), New: emit.Plain(r), Source: r.Sources[0].Path}
	if i := slices.IndexFunc(m.plan.Stored.Files, func(g emit.Generated) bool { return g.Path == c.Path }); i >= 0 {
		c.Kind, c.Old = write.Update, m.plan.Stored.Files[i].Text
	} else if ownText(m.plan, c.Path) == c.New {
		return
	}
	m.Changes = append(m.Changes, c)
}

// record notes where each source's text now is. paths has each rule's file, by id.
func (m *Migration) record(paths, edited map[string]string) {
	p := m.plan
	home := map[string]string{}
	for _, r := range p.Rules {
		home[r.Sources[0].Path] = paths[r.ID]
	}
	for _, a := range p.Accounts {
		if g := a.Group; g != nil {
			record := config.Migrated{To: paths[g.ID], Hash: convert.Fingerprint(a.Doc), Edited: edited[g.ID] != ""}
			if g.HeldBy != "" {
				record.To = cmp.Or(home[g.HeldBy], g.HeldBy)
			}
			m.migrated[a.Path] = record
		}
		move := Move{Account: a}
		if a.Group != nil || a.Outcome.Status() == outcome.Duplicate {
			move.To = m.migrated[a.Path].To
		}
		m.Moves = append(m.Moves, move)
	}
}

// setConfig adds the change from old to the config as it should now be, and returns that.
func (m *Migration) setConfig(old string) string {
	p := m.plan
	if p.Config.Target == config.None && old == p.Config.File.Text && maps.Equal(m.migrated, p.Config.Migrated) {
		return old
	}
	c := write.Change{Kind: write.Update, Path: config.Path, Old: old, New: p.Config.AfterMigration(m.migrated)}
	if f, found := p.Tree.Lookup(c.Path); !found && old == "" {
		c.Kind = write.Create
	} else if f.Kind != gitscan.Regular {
		c.Refusal = &write.Refusal{Cause: "it is a symlink, which dshrules does not write through", Remedy: "make it a plain file"}
	}
	if c.New != old {
		m.Changes = append(m.Changes, c)
	}
	return c.New
}

// Net returns the changes with those to one file joined, as a diff shows them.
func (m *Migration) Net() (net []write.Change) {
	at := map[string]int{}
	for _, c := range m.Changes {
		if i, seen := at[c.Path]; seen {
			net[i].New = c.New
		} else {
			at[c.Path], net = len(net), append(net, c)
		}
	}
	return net
}
