package convert

import (
	"slices"
	"strings"

	"dshrules/convert/dedup"
	"dshrules/convert/outcome"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// Account says what becomes of one file, and why.
type Account struct {
	source.Candidate
	Outcome outcome.Outcome
	Doc     *source.Doc  // nil for a file that gave no rule
	Group   *dedup.Group // the rule with its text; nil too for one that has migrated
}

// NeedsWriting reports whether the file's text is in a rule that DSH does not have yet.
func (a Account) NeedsWriting() bool { return a.Group != nil && a.Group.HeldBy == "" }

func accounts(sources source.Set, ids map[source.Key]string, groups []dedup.Group, stage stage) []Account {
	groupOf := make(map[string]*dedup.Group, len(sources.Docs))
	for i, g := range groups {
		for _, draft := range g.Drafts {
			groupOf[draft.ID] = &groups[i]
		}
	}
	all := make([]Account, 0, len(sources.Docs)+len(sources.Unread))
	for _, doc := range sources.Docs {
		a := Account{Candidate: doc.Candidate, Doc: doc}
		if why, ok := stage.settled(doc); ok {
			a.Outcome = why
		} else {
			id := ids[doc.Key()]
			a.Group = groupOf[id]
			a.Outcome = outcomeIn(a.Group, doc, id, stage)
		}
		all = append(all, a)
	}
	for _, u := range sources.Unread {
		all = append(all, Account{Candidate: u.Candidate, Outcome: u.Outcome})
	}
	slices.SortStableFunc(all, source.ByPath)
	return all
}

// outcomeIn says what the group that a doc's draft went into means for that doc.
func outcomeIn(g *dedup.Group, doc *source.Doc, id string, stage stage) outcome.Outcome {
	switch {
	case g.IsPointer:
		return outcome.Because(outcome.Pointer, g.HeldBy)
	case g.HeldBy != "" && doc.IsLinked():
		return outcome.Because(outcome.LinkedCopy, doc.File.Path)
	case g.HeldBy != "":
		return outcome.Because(outcome.Copy, g.HeldBy)
	case !stage.loadsConverted:
		return outcome.Outcome{Reason: outcome.NotLoaded}
	case g.ID != id:
		return outcome.Because(outcome.Twin, g.Sources[0].Path)
	case len(g.Replaced) > 0:
		return outcome.Outcome{Reason: outcome.Shortened, Other: g.Replaced[0], Count: len(g.Replaced)}
	}
	return outcome.Outcome{Reason: outcome.InFull}
}

// Row is one line of what scan shows.
type Row struct {
	Path   string         `json:"path"`
	Tool   string         `json:"tool"`
	Status outcome.Status `json:"status"`
	Reason string         `json:"reason,omitempty"`
	Rule   string         `json:"rule,omitempty"` // the id of the rule with its text
	Mode   rule.Mode      `json:"mode,omitempty"`

	Outcome outcome.Outcome `json:"-"`
}

func newRow(c source.Candidate, why outcome.Outcome) Row {
	return Row{Path: c.Path, Tool: c.Tool.Name, Status: why.Status(), Reason: why.String(), Outcome: why}
}

// Rows lists the other tools' files.
func (p *Plan) Rows() []Row {
	rows := make([]Row, len(p.Accounts))
	for i, a := range p.Accounts {
		rows[i] = newRow(a.Candidate, a.Outcome)
		if rows[i].Status == outcome.Converted || rows[i].Status == outcome.Merged {
			rows[i].Rule, rows[i].Mode = a.Group.ID, a.Group.Mode
		}
	}
	return rows
}

// OwnRows lists the user's own files in .dsh.
func (p *Plan) OwnRows() []Row {
	var rows []Row
	for _, doc := range p.Own.Docs {
		row := newRow(doc.Candidate, outcome.Outcome{Reason: outcome.Own})
		row.Rule, row.Mode = doc.Name, doc.Scope.Mode
		rows = append(rows, row)
	}
	for _, u := range p.Own.Unread {
		rows = append(rows, newRow(u.Candidate, u.Outcome))
	}
	slices.SortFunc(rows, func(a, b Row) int { return strings.Compare(a.Path, b.Path) })
	return rows
}
