package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"dshrules/check"
	"dshrules/check/report"
	"dshrules/convert/config"
	"dshrules/convert/finding"
	"dshrules/convert/words"
)

func checkCommand(c *console) *cli.Command {
	return &cli.Command{
		Name:  "check",
		Usage: "report stale output and broken rules",
		Description: `Writes nothing. Exits 1 on an error, or with --strict on a warning too.

Examples:
  dshrules check
  dshrules check --staged
  dshrules check --base origin/main --strict
  dshrules check --format sarif > dshrules.sarif`,
		Flags: snapshotFlags(
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print in this `FORMAT`: text, json, github or sarif"},
			&cli.StringFlag{Name: "to", Usage: "expect the output of this `TARGET`: rules or manifest"},
			&cli.StringFlag{Name: "base", Usage: "report drift, and only the findings that `REV` did not have"},
			toggle("strict", "fail on warnings too")),
		Action: func(ctx *cli.Context) error {
			asked, targetErr := askedTarget(ctx)
			format, formatErr := words.Choose("format", ctx.String("format"), report.Formats)
			if err := cmp.Or(targetErr, formatErr); err != nil {
				return err
			}
			p, err := open(ctx, c)
			if err != nil {
				return err
			}
			defer p.Tree.Close()
			findings, err := findProblems(c, p, asked, ctx.String("base"))
			if err != nil {
				return err
			}
			if err := printFindings(c, findings, format); err != nil {
				return err
			}
			counts := report.Count(findings)
			if counts.Errors > 0 || counts.Warnings > 0 && ctx.Bool("strict") {
				return errFound
			}
			return nil
		},
	}
}

func findProblems(c *console, p *project, asked config.Target, base string) ([]finding.Finding, error) {
	o := check.Options{Checks: check.All, Target: asked}
	if base != "" {
		var err error
		o.Base, err = p.openRevision(base)
		if err != nil {
			return nil, err
		}
		defer o.Base.Close()
	}
	result, err := check.Run(p.Plan, o)
	if result.BaseErr != nil {
		fmt.Fprintf(c.err, "dshrules: every finding counts as new, since the base cannot be read: %s\n", report.Safe(result.BaseErr.Error()))
	}
	return result.Findings, err
}

func printFindings(c *console, findings []finding.Finding, format string) error {
	switch format {
	case "json":
		return report.Findings(c.out, findings)
	case "sarif":
		return report.SARIF(c.out, findings)
	case "github":
		report.Annotations(c.out, findings)
		fmt.Fprintf(c.err, "%s.\n", report.Count(findings))
		return cmp.Or(appendTo("GITHUB_STEP_SUMMARY", report.Summary(findings)), appendTo("GITHUB_OUTPUT", report.Outputs(findings)))
	}
	report.Text(c.out, findings, c.outStyle)
	if len(findings) > 0 {
		fmt.Fprintln(c.out)
	}
	fmt.Fprintf(c.out, "%s.\n", report.Count(findings))
	return nil
}

// appendTo adds text to the file that a variable of GitHub's runner names, if it is set.
func appendTo(variable, text string) error {
	name := os.Getenv(variable)
	if name == "" {
		return nil
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}
