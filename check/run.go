package check

import (
	"cmp"
	"slices"
	"strings"

	"dshrules/convert"
	"dshrules/convert/config"
	"dshrules/convert/finding"
	"dshrules/convert/parallel"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// Options say what to check a plan for.
type Options struct {
	Checks []*Check
	// Target is the output to expect, where it is not the repository's own.
	Target config.Target
	// Base is an earlier revision. The findings that it has too are left out, drift aside.
	Base *gitscan.Tree
}

// Result is what the checks found, worst first.
type Result struct {
	Findings []finding.Finding
	// BaseErr says why the base could not be read, in which case every finding counts
	// as new. That is no failure: the change under review may be what repairs it.
	BaseErr error
}

// Run checks a plan.
func Run(plan *convert.Plan, o Options) (Result, error) {
	pass := &Pass{Plan: plan, Target: plan.Target(o.Target)}
	if slices.Contains(o.Checks, drift) {
		var err error
		pass.Drift, err = driftOf(plan, pass.Target)
		if err != nil {
			return Result{}, err
		}
	}
	result := Result{Findings: pass.run(o.Checks)}
	if o.Base == nil {
		return result, nil
	}
	before, err := plan.AsShared(o.Base)
	if err != nil {
		result.BaseErr = err
		return result, nil
	}
	result.Findings = newSince(result.Findings, (&Pass{Plan: before, Target: pass.Target}).run(o.Checks))
	return result, nil
}

// driftOf returns what convert would change.
func driftOf(plan *convert.Plan, target config.Target) ([]write.Change, error) {
	if target == "" || target == config.None {
		return nil, nil
	}
	// Personal rules are never written, so they cannot drift.
	if plan.Options.Personal {
		var err error
		plan, err = plan.AsShared(plan.Tree)
		if err != nil {
			return nil, err
		}
	}
	return plan.Changes(target, false), nil
}

func (p *Pass) run(checks []*Check) []finding.Finding {
	findings := []finding.Finding{}
	for _, found := range parallel.Map(checks, p.runOne) {
		findings = append(findings, found...)
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(
			slices.Index(finding.Severities, a.Severity)-slices.Index(finding.Severities, b.Severity),
			strings.Compare(a.Code, b.Code), strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Message, b.Message))
	})
	// A file that is imported or linked twice is still one file.
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool {
		return a.Code == b.Code && a.Path == b.Path && a.Line == b.Line && a.Message == b.Message
	})
}

// runOne runs a check, and applies the config to its findings.
func (p *Pass) runOne(c *Check) []finding.Finding {
	var kept []finding.Finding
	for _, f := range c.Run(p) {
		f.Code, f.Line = c.Code, max(f.Line, 1)
		f.Severity = cmp.Or(p.Config.Severity(c.Code, f.Path), f.Severity, c.Severity)
		// Excluding a path does not make convert leave its output alone.
		isExcluded := c.Code != drift.Code && p.Config.LeavesOut(f.Path)
		if f.Severity != finding.Off && !isExcluded {
			kept = append(kept, f)
		}
	}
	return kept
}

// newSince keeps drift, and the findings that an earlier revision did not have.
// Lines do not count, so an edit above an old finding does not make it new.
func newSince(now, before []finding.Finding) []finding.Finding {
	old := map[string]int{}
	for _, f := range before {
		old[f.Identity()]++
	}
	return slices.DeleteFunc(now, func(f finding.Finding) bool {
		id := f.Identity()
		old[id]--
		return f.Code != drift.Code && old[id] >= 0
	})
}
