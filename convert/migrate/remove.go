package migrate

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"dshrules/convert"
	"dshrules/convert/dsh"
	"dshrules/convert/outcome"
	"dshrules/convert/paths"
	"dshrules/convert/source"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// History is what git could bring back. Outside git, or before the first commit, both are nil.
type History struct{ Head, Index *gitscan.Tree }

// borrowed is the reason to keep a file such as a README, until a better one is found.
const borrowed = "it is more than a rule file"

// removeSources deletes each source that is committed, accounted for and needed by nothing that stays.
func (m *Migration) removeSources(h *History) error {
	kept := map[string]string{}
	for _, move := range m.Moves {
		entry := m.entryOf(move.Path)
		kept[entry] = cmp.Or(kept[entry], m.reasonToKeep(move, h))
	}
	if err := m.keepNeeded(kept); err != nil {
		return err
	}
	removed := map[string]bool{}
	for i := range m.Moves {
		move := &m.Moves[i]
		entry := m.entryOf(move.Path)
		if move.Kept = kept[entry]; move.Kept != "" {
			continue
		}
		move.Removed = true
		delete(m.migrated, move.Path)
		if !removed[entry] {
			old, _ := content(m.plan.Tree, entry)
			m.Changes, removed[entry] = append(m.Changes, write.Change{Kind: write.Remove, Path: entry, Old: string(old)}), true
		}
	}
	// Links go before their targets, so that none dangles if the run stops.
	slices.SortStableFunc(m.Changes[len(m.Changes)-len(removed):], func(a, b write.Change) int {
		return m.removalRank(a.Path) - m.removalRank(b.Path)
	})
	m.Mentions = m.findMentions(removed)
	return nil
}

// removalRank puts longer chains of links first, then files that import others.
func (m *Migration) removalRank(name string) int {
	target, _ := m.plan.Tree.Resolve(name)
	rank := -len(target.Links) << 16
	if i, found := slices.BinarySearchFunc(m.Moves, name, func(move Move, name string) int { return strings.Compare(move.Path, name) }); found && m.Moves[i].Doc != nil {
		rank -= len(m.Moves[i].Doc.Body.Imports)
	}
	return rank
}

// entryOf returns what would be deleted for a file: itself, or the linked folder that it is seen through.
func (m *Migration) entryOf(name string) string {
	target, _ := m.plan.Tree.Resolve(name)
	if len(target.Links) > 0 && paths.Within(name, target.Links[0]) {
		return target.Links[0]
	}
	return name
}

func (m *Migration) reasonToKeep(move Move, h *History) string {
	f, entry := move.Candidate, m.entryOf(move.Path)
	to, stands := m.plan.Tree.Lookup(move.To)
	onDisk, _ := m.plan.Tree.Lookup(entry)
	switch {
	case move.Outcome.Status() == outcome.Failed:
		return "it could not be read"
	case move.To == "":
		return "its text was not migrated"
	case m.migrated[f.Path].Edited:
		return move.To + " was edited, and may lack some of its text"
	case move.Group == nil && !stands:
		return move.To + " is no longer there"
	case to.Ignored || !stands && m.plan.Tree.WouldIgnore(move.To):
		return "git ignores " + move.To + ", so a commit would lose the text"
	case f.Place.HasOtherUse:
		return borrowed
	case !paths.Within(entry, path.Join(f.Base, strings.Replace(f.Place.Path, "*", f.AgentMode, 1))) && entry != f.Path:
		return "it is in the linked folder " + entry
	case onDisk.OffDisk():
		return "it is outside the sparse checkout"
	}
	now, err := content(m.plan.Tree, entry)
	for _, snap := range []*gitscan.Tree{h.Head, h.Index} {
		then, missing := content(snap, entry)
		if missing != nil {
			return "it is not committed"
		}
		if err != nil || !bytes.Equal(now, then) {
			return "it has changes that are not committed"
		}
	}
	return ""
}

// content reads a file as git compares it, whatever the checkout did to its line ends.
func content(snap *gitscan.Tree, name string) ([]byte, error) {
	if snap != nil {
		if f, found := snap.Lookup(name); found {
			data, err := snap.Read(f, source.MaxSize)
			return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), err
		}
	}
	return nil, gitscan.ErrMissing
}

// need is a file's use of another, or of all that is in a folder.
type need struct{ by, path, how string }

// keepNeeded keeps whatever a symlink or an import that stays leads to, and so on from there.
func (m *Migration) keepNeeded(kept map[string]string) error {
	needs, err := m.findNeeds(m.plan.Tree)
	if err != nil {
		return err
	}
	for changed := true; changed; {
		changed = false
		for _, n := range needs {
			if reason, isSource := kept[n.by]; isSource && reason == "" {
				continue
			}
			for entry, reason := range kept {
				if (reason == "" || reason == borrowed) && paths.Within(entry, n.path) {
					kept[entry], changed = n.by+" "+n.how+" it", true
				}
			}
		}
	}
	return nil
}

func (m *Migration) findNeeds(snap *gitscan.Tree) (needs []need, err error) {
	add := func(by, how string, paths ...string) {
		for _, name := range paths {
			if name != "" && name != by {
				needs = append(needs, need{by, name, how})
			}
		}
	}
	for _, f := range snap.Under("") {
		if f.Kind == gitscan.Symlink {
			// A link to a package's folder does not dangle when a rule in that folder goes.
			target, _ := snap.Resolve(f.Path)
			if add(f.Path, "links to", target.Links...); !target.IsDir || convert.Project.MayHoldRules(target.Path) {
				add(f.Path, "links to", target.Path)
			}
		}
	}
	// Personal and unselected files import too, so this reads them all.
	reader := source.NewReader(snap, convert.Project, source.Options{Personal: true})
	found := dsh.Sort(reader.Locate(), true)
	natives, _ := dsh.ReadNatives(reader, found.Natives)
	all := reader.Read(slices.Concat(found.Foreign, reader.ImportedBy(dsh.Docs(natives))))
	for _, f := range slices.Concat(dsh.Docs(natives), all.Docs) {
		for _, im := range f.Body.Imports {
			add(m.entryOf(f.Path), "imports", append(im.Links, im.Path)...)
		}
	}
	for _, f := range all.Unread {
		for _, other := range all.Docs {
			if f.Outcome.Status() == outcome.Failed && strings.Contains(f.File.Text, path.Base(other.Path)) {
				add(m.entryOf(f.Path), "may import", other.Path)
			}
		}
	}
	return needs, snap.Damage()
}
