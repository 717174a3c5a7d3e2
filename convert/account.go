package convert

import (
	"fmt"
	"slices"

	"dshrules/convert/dedup"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// Status is what becomes of a source file.
type Status string

// The statuses.
const (
	Converted Status = "converted"
	Merged    Status = "merged"    // into another file's rule
	Duplicate Status = "duplicate" // of text that is in context anyway
	Skipped   Status = "skipped"
	Failed    Status = "failed"
)

// Account says what becomes of one file, and why.
type Account struct {
	Path   string    `json:"path"`
	Tool   string    `json:"tool"`
	Status Status    `json:"status"`
	Reason string    `json:"reason,omitempty"`
	Rule   string    `json:"rule,omitempty"` // the id of the rule with its text
	Mode   rule.Mode `json:"mode,omitempty"`

	File  *source.File `json:"-"`
	Group *dedup.Group `json:"-"` // nil unless the file gave a rule
}

// IsPending reports whether the file's text is in a rule that has to be written.
func (a Account) IsPending() bool { return a.Group != nil && a.Group.CoveredBy == "" }

func (p *Plan) accounts(filesOf map[*dedup.Draft][]*source.File) []Account {
	groupOf := make(map[*source.File]*dedup.Group, len(p.Files))
	for _, g := range p.Groups {
		for _, d := range g.Drafts {
			for _, f := range filesOf[d] {
				groupOf[f] = g
			}
		}
	}
	accounts := make([]Account, 0, len(p.Files)+len(p.Own))
	for i, f := range slices.Concat(p.Files, p.Own) {
		a := Account{Path: f.Path, Tool: f.Tool.Name, File: f, Group: groupOf[f]}
		switch g := a.Group; {
		case f.Failure != nil:
			a.Status, a.Reason = Failed, fmt.Sprintf("line %d: %s", f.Failure.Line, f.Failure.Message)
		case f.Skip != "":
			a.Status, a.Reason = Skipped, f.Skip
		case i >= len(p.Files):
			a.Status, a.Reason, a.Rule, a.Mode = Skipped, "your own; it loads as it is", f.Name, f.Mode
		case g == nil:
			a.Status, a.Reason = Duplicate, "migrated to "+p.Config.Migrated[f.Path].To
		case g.CoveredBy != "":
			a.Status, a.Reason = Duplicate, duplicateReason(f, g)
		case p.IsMigrated():
			a.Status, a.Reason = Skipped, "nothing loads it; `dshrules migrate` brings it in"
		default:
			a.Status, a.Rule, a.Mode = Converted, g.ID, g.Mode
			if !slices.Contains(filesOf[g.Drafts[0]], f) {
				a.Status, a.Reason = Merged, "same text as "+g.Sources[0].Path
			} else if n := len(g.Dropped); n > 0 {
				a.Reason = fmt.Sprintf("less %s already in %s", Count(n, "section"), g.DroppedTo)
			}
		}
		accounts = append(accounts, a)
	}
	return accounts
}

func duplicateReason(f *source.File, g *dedup.Group) string {
	switch {
	case g.IsPointer:
		return "only points to " + g.CoveredBy
	case len(f.Links) > 0 && f.Path != f.Real:
		return "a symlink to " + f.Real
	case len(g.Dropped) > 0:
		return "every section is in context already, as in " + g.CoveredBy
	}
	return "same text as " + g.CoveredBy
}

// Count writes a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number writes a number with commas.
func Number(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}
