package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"dshrules/check"
	"dshrules/check/report"
	"dshrules/convert"
	"dshrules/convert/rule"
	"dshrules/convert/write"
	"dshrules/gitscan"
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
			format, formatErr := convert.Choose("format", ctx.String("format"), report.Formats)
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
			if counts := report.Count(findings); counts.Errors > 0 || counts.Warnings > 0 && ctx.Bool("strict") {
				return errFound
			}
			return nil
		},
	}
}

func findProblems(c *console, p *project, asked write.Target, base string) ([]rule.Finding, error) {
	pass := &check.Pass{Plan: p.Plan, Target: p.Target(asked)}
	shared := p.options
	shared.Ignored = false
	if p.IsMigrated() {
		pass.Target = write.None
	} else if pass.Target != "" {
		written := p.Plan
		if p.options.Ignored { // personal rules are never written, so they cannot drift
			var err error
			if written, err = convert.Build(p.Tree, shared); err != nil {
				return nil, err
			}
		}
		pass.Drift = written.Changes(pass.Target, false)
	}
	findings := check.Run(pass, check.All...)
	if base == "" {
		return findings, nil
	}
	snap, err := gitscan.Open(p.dir, gitscan.Options{Rev: base})
	if errors.Is(err, gitscan.ErrUnknownRevision) {
		return nil, fmt.Errorf("%w; in a shallow clone, get it with `git fetch --depth=1 origin BRANCH` and pass --base FETCH_HEAD", err)
	} else if err != nil {
		return nil, err
	}
	defer snap.Close()
	before, err := convert.Build(snap, shared)
	if err != nil {
		// The change under review may be what repairs it.
		fmt.Fprintf(c.err, "dshrules: every finding counts as new, since the base cannot be read: %s\n", report.Safe(err.Error()))
		return findings, nil
	}
	return check.Since(findings, check.Run(&check.Pass{Plan: before, Target: pass.Target}, check.All...)), nil
}

func printFindings(c *console, findings []rule.Finding, format string) error {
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
	if report.Text(c.out, findings, c.outStyle); len(findings) > 0 {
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
