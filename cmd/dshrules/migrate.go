package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"dshrules/check"
	"dshrules/check/report"
	"dshrules/convert/config"
	"dshrules/convert/finding"
	"dshrules/convert/markdown"
	"dshrules/convert/migrate"
	"dshrules/convert/outcome"
	"dshrules/convert/words"
	"dshrules/gitscan"
)

func migrateCommand(c *console) *cli.Command {
	return &cli.Command{
		Name:  "migrate",
		Usage: "move to DSH for good: write rule files that are yours to edit",
		Description: `Writes .dsh/rules and .dsh/skills with plain names and no marks, records "target: none"
in the config, and prints an account in Markdown for the pull request. If it is
interrupted, run it again.

Examples:
  dshrules migrate --dry-run
  dshrules migrate --remove-sources > migration.md
  dshrules migrate --global`,
		Flags: snapshotFlags(
			toggle("remove-sources", "delete each source that is committed, unmodified and accounted for"),
			toggle("dry-run", "print a diff, and write nothing"),
			globalFlag()),
		Action: func(ctx *cli.Context) error {
			dryRun, remove := ctx.Bool("dry-run"), ctx.Bool("remove-sources")
			if err := refuseToWriteFrom(ctx, "--dry-run"); err != nil && !dryRun {
				return err
			}
			if remove && ctx.Bool("global") {
				return errors.New("--global never removes a source, since git could not bring it back")
			}
			p, err := open(ctx, c)
			if err != nil {
				return err
			}
			defer p.Tree.Close()
			var history *migrate.History
			if remove {
				history = &migrate.History{Head: p.history(gitscan.Options{Rev: "HEAD"}), Index: p.history(gitscan.Options{Staged: true})}
				defer history.Head.Close()
				defer history.Index.Close()
			}
			m, err := migrate.New(p.Plan, history)
			if err != nil {
				return err
			}
			changes, account := m.Changes, c.out
			if dryRun {
				changes, account = m.Net(), c.err
			}
			if err := apply(c, p, changes, dryRun); err != nil {
				return err
			}
			printMigration(account, p, m, remove)
			printFailures(c, p)
			return p.failure()
		},
	}
}

// history returns nil where git has no such snapshot: then nothing counts as committed.
func (p *project) history(o gitscan.Options) *gitscan.Tree {
	snap, _ := gitscan.Open(p.dir, o)
	return snap
}

func printMigration(w io.Writer, p *project, m *migrate.Migration, remove bool) {
	if len(m.Moves)+len(m.Changes) == 0 {
		fmt.Fprintln(w, noRuleFiles)
		return
	}
	code := func(name string) string { return strings.ReplaceAll(markdown.CodeSpan(p.show(name)), "|", `\|`) }
	fmt.Fprintf(w, "## Move the agent rules to DSH\n\nRead %s, and made %s.\n", words.Count(len(m.Moves), "rule file"), countModes(p.Rules))
	if len(m.Moves) > 0 {
		fmt.Fprint(w, "\n| Source | Its text is in | Note |\n|---|---|---|\n")
	}
	for _, move := range m.Moves {
		to := "nowhere"
		if move.To != "" {
			to = code(move.To)
		}
		fmt.Fprintf(w, "| %s | %s | %s |\n", code(move.Path), to, report.Markdown(noteOf(move)))
	}
	var todo []string
	for _, a := range m.Adopted {
		todo = append(todo, code(a.Path)+" is yours as it stands: "+report.Markdown(a.Why)+".")
	}
	result, _ := check.Run(p.Plan, check.Options{Checks: check.ForMigration, Target: config.None})
	for _, f := range result.Findings {
		if f.Severity != finding.Note {
			where := fmt.Sprintf("%s, line %d", code(f.Path), f.Line)
			if i := slices.IndexFunc(m.Moves, func(move migrate.Move) bool { return move.Path == f.Path && move.NeedsWriting() }); i >= 0 {
				where = code(m.Moves[i].To) + " (from " + where + ")"
			}
			todo = append(todo, where+": "+report.Markdown(f.Message)+".")
		}
	}
	for _, mention := range m.Mentions {
		todo = append(todo, fmt.Sprintf("%s, line %d: it still mentions %s.", code(mention.Path), mention.Line, code(mention.Source)))
	}
	if len(todo) > 0 {
		fmt.Fprintf(w, "\n### Needs a person\n\n- %s\n", strings.Join(todo, "\n- "))
	}
	fmt.Fprintln(w, "\nThe new files are yours to edit. DSH loads the skills itself, and the rules through the dshrules-loader plugin.")
	if !remove && p.dir != "" && slices.ContainsFunc(m.Moves, func(move migrate.Move) bool { return move.To != "" }) {
		fmt.Fprintln(w, "The sources are still there: `dshrules migrate --remove-sources` deletes them.")
	}
}

func noteOf(move migrate.Move) string {
	var notes []string
	if move.NeedsWriting() {
		notes = append(notes, string(move.Group.Mode))
	}
	if !move.NeedsWriting() || move.Outcome.Status() != outcome.Skipped {
		notes = append(notes, move.Outcome.String())
	}
	if move.Removed {
		notes = append(notes, "source removed")
	} else if move.Kept != "" {
		notes = append(notes, "source kept: "+move.Kept)
	}
	return words.Join("; ", notes...)
}
