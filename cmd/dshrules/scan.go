package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"dshrules/check/report"
	"dshrules/convert"
	"dshrules/convert/rule"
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
			if ctx.Bool("json") {
				err = report.Files(c.out, p.Accounts)
			} else {
				printScan(c, p)
			}
			return cmp.Or(err, p.failure())
		},
	}
}

func printScan(c *console, p *project) {
	if len(p.Accounts) == 0 {
		fmt.Fprintln(c.out, noRuleFiles)
		return
	}
	t := table{{"FILE", "TOOL", "STATUS", "RESULT"}}
	for _, a := range p.Accounts {
		if a.Reason == convert.Unselected {
			continue
		}
		result := []string{a.Reason}
		if a.Rule != "" && a.Status != convert.Merged {
			result = []string{string(a.Mode) + " rule " + a.Rule, a.Reason}
		}
		t = append(t, []string{p.show(a.Path), a.Tool, string(a.Status), report.Safe(strings.Join(slices.DeleteFunc(result, isEmpty), ", "))})
	}
	t.print(c.out, c.outStyle, func(column int, cell string) string {
		switch status := convert.Status(cell); {
		case column != 2:
			return cell
		case status == convert.Failed:
			return c.outStyle.Severity(rule.Error, cell)
		case status == convert.Converted:
			return c.outStyle.Good(cell)
		}
		return c.outStyle.Dim(cell)
	})
	fmt.Fprintf(c.out, "\n%s: %s.\n", convert.Count(len(p.Accounts), "file"), countStatuses(p.Accounts))
	if hidden := len(p.Accounts) + 1 - len(t); hidden > 0 {
		fmt.Fprintf(c.out, "Not listed: %s of tools that are not selected.\n", convert.Count(hidden, "file"))
	}
}

func isEmpty(text string) bool { return text == "" }
