package migrate

import (
	"strings"

	"dshrules/convert"
	"dshrules/convert/emit"
	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/proof"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/textdiff"
	"dshrules/convert/write"
)

// ruleFile is a rule that the migration writes.
type ruleFile struct {
	group convert.Group
	rule.Rule
	// moreHeader has the lines that its header gets beside the rule's own.
	moreHeader []string
	// earlier is the copy that an earlier migration made of the same source, or nil.
	earlier *source.Doc
	// isEarlierEdited means that the earlier copy must not be replaced.
	isEarlierEdited bool
	refusal         *write.Refusal
}

func (f ruleFile) path() string {
	if f.isEarlierEdited {
		return f.earlier.Path
	}
	return emit.Path(f.Rule)
}

func (f ruleFile) text() string { return emit.Plain(f.Rule, f.moreHeader...) }

// planCopies decides what each new file says, and what it is called.
func planCopies(p *convert.Plan, output earlierOutput, o Options) []ruleFile {
	staysInPlace := filesThatStay(p)
	groups := lists.Filter(p.Groups, func(g convert.Group) bool { return g.GivesRule() && output.standingIn[g.ID] == "" })
	files := lists.Map(groups, func(g convert.Group) ruleFile {
		f := ruleFile{group: g, Rule: g.WithPreface()}
		body, included := withIncludes(g, staysInPlace, p.Tree)
		if included != nil {
			f.Body, f.moreHeader = body, []string{source.IncludeKey + ":\n  - " + strings.Join(lists.Map(included, emit.Quote), "\n  - ")}
		}
		f.moreHeader = append(f.moreHeader, unusedHeaderLines(g.Docs)...)
		return f
	})
	return named(p, withEarlierCopies(p, files, o), output.adopted)
}

// withEarlierCopies finds the copy that each changed source has, where no other source still needs it as it is.
func withEarlierCopies(p *convert.Plan, files []ruleFile, o Options) []ruleFile {
	isClaimed := map[string]bool{}
	for _, a := range p.Accounts {
		if a.Outcome.Reason == outcome.Migrated {
			isClaimed[a.Outcome.Other] = true
		} else if a.Group != nil {
			isClaimed[a.Group.HeldBy] = true
		}
	}
	return lists.Map(files, func(f ruleFile) ruleFile {
		for _, doc := range f.group.Docs {
			record := p.Config.Migrated[convert.RecordKey(doc.Candidate)]
			if f.earlier != nil || isClaimed[record.To] || p.OwnAt(record.To) == nil {
				continue
			}
			f.earlier, isClaimed[record.To] = p.OwnAt(record.To), true
			// An interrupted run may have updated the copy, and not yet its record.
			f.ID = f.earlier.Name
			f.isEarlierEdited = !record.IsAsWritten(f.earlier.File.Text) && !proof.HaveSameLines(f.earlier.File.Text, f.text())
			if f.isEarlierEdited && !o.KeepsEditedCopies {
				f.refusal = &write.Refusal{
					Cause:  "it differs from what migrate wrote, and its source " + doc.Path + " has changed too",
					Remedy: "make the source's change in it; or delete it, to have it written again; or keep it as it is with `dshrules migrate --force`",
				}
			}
		}
		return f
	})
}

// newFiles is the migration's copies, ready to be written.
type newFiles struct {
	changes []write.Change
	rules   []rule.Rule
	unmoved []Unmoved
}

func writeCopies(p *convert.Plan, copies []ruleFile, book addresses) newFiles {
	var out newFiles
	for _, f := range copies {
		f.Body = book.relinkRule(f)
		if f.refusal != nil {
			out.changes = append(out.changes, write.Change{
				Kind: write.Update, Path: f.path(), Refusal: f.refusal, Difference: textdiff.Short(f.earlier.File.Text, f.text()),
			})
		}
		if f.isEarlierEdited {
			continue
		}
		bundle, unmoved := copyBundles(p, f, book)
		// The skill comes first, so that a run after an interruption knows the folder for its own.
		out.changes = append(append(out.changes, f.changes(p)...), bundle...)
		out.rules, out.unmoved = append(out.rules, f.Rule), append(out.unmoved, unmoved...)
	}
	return out
}

func (f ruleFile) changes(p *convert.Plan) []write.Change {
	switch {
	case f.earlier == nil:
		return create(p, f.path(), f.text())
	case f.earlier.Path != f.path():
		return append(create(p, f.path(), f.text()), write.Change{Kind: write.Remove, Path: f.earlier.Path, Old: f.earlier.File.Text})
	case f.earlier.File.Text == f.text():
		return nil
	}
	return []write.Change{{Kind: write.Update, Path: f.path(), Old: f.earlier.File.Text, New: f.text()}}
}
