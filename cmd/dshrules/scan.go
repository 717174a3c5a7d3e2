package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"dshrules/check/report"
	"dshrules/convert"
	"dshrules/convert/finding"
	"dshrules/convert/outcome"
	"dshrules/convert/words"
)

func scanCommand(c *console) *cli.Command {
	return &cli.Command{
		Name:  "scan",
		Usage: "list every rule file, and what becomes of it",
		Description: `Writes nothing. Each file is converted, merged, duplicate, skipped or failed.

Examples:
  dshrules scan
  dshrules scan --json --rev origin/main
  dshrules scan --global`,
		Flags: snapshotFlags(toggle("json", "print JSON"), globalFlag()),
		Action: func(ctx *cli.Context) error {
			p, err := open(ctx, c)
			if err != nil {
				return err
			}
			defer p.Tree.Close()
			rows := append(p.Rows(), p.OwnRows()...)
			if ctx.Bool("json") {
				err = report.Files(c.out, rows)
			} else {
				printScan(c, p, rows)
			}
			return cmp.Or(err, p.failure())
		},
	}
}

func printScan(c *console, p *project, rows []convert.Row) {
	if len(rows) == 0 {
		fmt.Fprintln(c.out, noRuleFiles)
		return
	}
	t := table{{"FILE", "TOOL", "STATUS", "RESULT"}}
	for _, a := range rows {
		if a.Outcome.Reason == outcome.Unselected {
			continue
		}
		result := a.Reason
		if a.Rule != "" && a.Status != outcome.Merged {
			result = words.Join(", ", string(a.Mode)+" rule "+a.Rule, a.Reason)
		}
		t = append(t, []string{p.show(a.Path), a.Tool, string(a.Status), report.Safe(result)})
	}
	t.print(c.out, c.outStyle, func(column int, cell string) string {
		status := outcome.Status(cell)
		switch {
		case column != 2:
			return cell
		case status == outcome.Failed:
			return c.outStyle.Severity(finding.Error, cell)
		case status == outcome.Converted:
			return c.outStyle.Good(cell)
		}
		return c.outStyle.Dim(cell)
	})
	fmt.Fprintf(c.out, "\n%s: %s.\n", words.Count(len(rows), "file"), countStatuses(rows))
	hidden := len(rows) + 1 - len(t)
	if hidden > 0 {
		fmt.Fprintf(c.out, "Not listed: %s of tools that are not selected.\n", words.Count(hidden, "file"))
	}
}
