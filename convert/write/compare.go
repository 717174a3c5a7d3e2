package write

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/config"
	"dshrules/convert/dsh"
	"dshrules/convert/emit"
	"dshrules/convert/parallel"
	"dshrules/convert/rule"
	"dshrules/gitscan"
)

// Fate is what becomes of earlier output whose rule is no longer wanted.
type Fate int

// The fates.
const (
	Drop    Fate = iota // its rule was deleted
	Hold                // its source failed or dangles, so it stays as it is
	Guarded             // its tool is unselected or has no source left, so it takes --force
)

// Want is the output that the sources call for.
type Want struct {
	Target config.Target
	Rules  []rule.Rule
	// Fate judges the earlier output of a rule. Hold also keeps it from being replaced.
	Fate func(id string, sources []rule.Source) Fate
	// AnySource is false where there is nothing to make even an empty manifest of.
	AnySource bool
}

var (
	refuseEdited = &Refusal{"it was edited by hand since it was generated",
		"move the edit to its source and delete this file, or run `dshrules migrate` to make the files your own"}
	refuseNewer = &Refusal{"a newer dshrules generated it", "upgrade dshrules"}
	refuseOwn   = &Refusal{"a file that dshrules did not generate is in the way", "rename or delete it"}
	refuseHeld  = &Refusal{"its source cannot be read, so its text would be lost in the change of target", "repair the source first"}
	refuseGone  = &Refusal{"its tool is not selected, or has no rule file left",
		"run `dshrules migrate` to keep these rules as your own, or `dshrules convert --force` to remove them"}
)

// Compare lists what convert would do: writes first, then removals.
func (e Stored) Compare(w Want) []Change {
	var changes []Change
	wanted := map[string]bool{}
	if w.Target == config.Rules {
		changes = e.compareFiles(w, wanted)
	}
	changes = append(changes, e.compareManifest(w)...)
	kept := ids(w.Rules)
	for _, g := range e.Files {
		if wanted[g.Path] {
			continue
		}
		c := Change{Kind: Remove, Path: g.Path, Old: g.Text, Source: g.Mark.Source.Path, Refusal: g.refusal()}
		switch fate := w.Fate(g.ID(), []rule.Source{g.Mark.Source}); {
		case fate == Hold && w.Target == config.Rules:
			continue
		case c.Refusal != nil:
		case fate == Hold:
			c.Refusal = refuseHeld
		case fate == Guarded && !kept[g.ID()]:
			c.Refusal = refuseGone
		}
		changes = append(changes, c)
	}
	return e.Vet(changes)
}

func (e Stored) compareFiles(w Want, wanted map[string]bool) (changes []Change) {
	there := make(map[string]Generated, len(e.Files))
	for _, g := range e.Files {
		there[g.Path] = g
	}
	var rules []rule.Rule
	for _, r := range w.Rules {
		c := Change{Kind: Create, Path: emit.Path(r), Source: r.Sources[0].Path}
		wanted[c.Path] = true
		if g, ok := there[c.Path]; ok {
			if w.Fate(r.ID, r.Sources[:1]) == Hold || !g.Edited && g.Mark.Version == emit.MarkVersion && g.IsFor(r) {
				continue
			}
			c.Kind, c.Old, c.Refusal = Update, g.Text, g.refusal()
		}
		changes, rules = append(changes, c), append(rules, r)
	}
	for i, text := range parallel.Map(rules, emit.Generated) {
		changes[i].New = text
	}
	return changes
}

// ID returns the id of the rule in a generated file.
func (g Generated) ID() string {
	return path.Base(strings.TrimSuffix(strings.TrimSuffix(g.Path, "/SKILL.md"), ".md"))
}

// IsFor reports whether the file was generated from the rule as it is now.
func (g Generated) IsFor(r rule.Rule) bool {
	return g.Mark.Rule == r.Seal() && g.Mark.Source == r.Sources[0]
}

func (g Generated) refusal() *Refusal {
	switch {
	case g.Mark.Version > emit.MarkVersion:
		return refuseNewer
	case g.Edited:
		return refuseEdited
	}
	return nil
}

// Refusal says why the manifest must stay as it is, or is nil.
func (m *StoredManifest) Refusal() *Refusal {
	if m.Err == nil {
		return nil
	}
	return &Refusal{m.Err.Error(), "move any edit to its source, then delete this file"}
}

func (e Stored) compareManifest(w Want) []Change {
	old := e.Manifest
	c := Change{Kind: Update, Path: dsh.ManifestPath}
	if old == nil {
		if w.Target != config.Manifest || !w.AnySource {
			return nil
		}
		c.Kind, c.New = Create, emit.Manifest(w.Rules)
		return []Change{c}
	}
	c.Old, c.Refusal = old.Text, old.Refusal()
	rules, kept := slices.Clone(w.Rules), ids(w.Rules)
	for _, r := range old.Rules {
		switch fate := w.Fate(r.ID, r.Sources); {
		case fate == Hold && w.Target == config.Rules:
			c.Refusal = refuseHeld
		case fate == Hold:
			rules = append(slices.DeleteFunc(rules, func(other rule.Rule) bool { return other.ID == r.ID }), r)
		case fate == Guarded && !kept[r.ID]:
			c.Refusal = &Refusal{"it has rules of " + r.Sources[0].Tool + ", which is not selected or has no rule file left", refuseGone.Remedy}
		}
	}
	if w.Target != config.Manifest {
		c.Kind = Remove
		return []Change{c}
	}
	slices.SortFunc(rules, rule.ByFileName)
	if c.New = emit.Manifest(rules); old.Err == nil && (c.New == c.Old || c.New == emit.Manifest(old.Rules)) {
		return nil
	}
	return []Change{c}
}

func ids(rules []rule.Rule) map[string]bool {
	set := make(map[string]bool, len(rules))
	for _, r := range rules {
		set[r.ID] = true
	}
	return set
}

// Vet refuses the changes that something is in the way of: a file of the
// user's, one whose name differs only in case, or a symlink on the path.
func (e Stored) Vet(changes []Change) []Change {
	if len(changes) == 0 {
		return nil
	}
	taken := map[string]gitscan.File{}
	for _, f := range e.Tree.Under(dsh.Dir) {
		taken[strings.ToLower(f.Path)] = f
	}
	if f, ok := e.Tree.Lookup(dsh.Dir); ok {
		taken[f.Path] = f
	}
	for i := range changes {
		c := &changes[i]
		_, isTaken := taken[strings.ToLower(c.Path)]
		if c.Kind == Create && (isTaken || len(e.Tree.Under(c.Path)) > 0) {
			c.Refusal = refuseOwn
		}
		for dir := path.Dir(c.Path); dir != "."; dir = path.Dir(dir) {
			if f, ok := taken[dir]; ok {
				c.Refusal = &Refusal{f.Path + " is a symlink or a file, not a folder to write in", "make it a plain folder"}
			}
		}
	}
	return changes
}
