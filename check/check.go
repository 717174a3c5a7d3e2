// Package check finds drift and broken rules. Each check is a value that reads
// a Plan and returns findings; none prints or writes.
package check

import (
	"cmp"
	"slices"
	"strings"

	"dshrules/convert"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/work"
	"dshrules/convert/write"
)

// Check is one kind of finding.
type Check struct {
	Code     string
	Severity rule.Severity // unless a finding or the config gives another
	Doc      string
	Run      func(*Pass) []rule.Finding
}

// All lists every check.
var All = []*Check{
	drift, unreadable, hiddenText, conflictMarker, invalidSkill,
	badGlob, deadGlob, brokenLink, toolMismatch, tooLong, OverBudget, divergedCopy, scopeWidened, notLoaded,
	duplicate,
}

// ForMigration lists the checks whose findings a migration carries into the new files.
var ForMigration = []*Check{
	unreadable, hiddenText, conflictMarker, badGlob, deadGlob, brokenLink, OverBudget, divergedCopy, scopeWidened,
}

// Codes lists the checks' codes.
func Codes() []string {
	codes := make([]string, len(All))
	for i, c := range All {
		codes[i] = c.Code
	}
	return codes
}

// Pass is what a check looks at.
type Pass struct {
	*convert.Plan
	Target write.Target   // "" where the repository has none
	Drift  []write.Change // what convert would do for it
}

// rules returns the rule files, other tools' and the user's own, that could be read.
func (p *Pass) rules() []*source.File {
	return slices.DeleteFunc(slices.Concat(p.Files, p.Own), func(f *source.File) bool { return !f.IsRule() })
}

// Run returns the findings of some checks, worst first.
func Run(p *Pass, checks ...*Check) []rule.Finding {
	found := make([][]rule.Finding, len(checks))
	work.Count(len(checks), func(i int) { found[i] = checks[i].Run(p) })
	findings := []rule.Finding{}
	for i, c := range checks {
		for _, f := range found[i] {
			f.Code, f.Line = c.Code, max(f.Line, 1)
			f.Severity = cmp.Or(p.Config.Severity(c.Code, f.Path), f.Severity, c.Severity)
			if f.Severity != rule.Off && (c == drift || !p.Config.Excludes(f.Path)) {
				findings = append(findings, f)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b rule.Finding) int {
		return cmp.Or(
			slices.Index(rule.Severities, a.Severity)-slices.Index(rule.Severities, b.Severity),
			strings.Compare(a.Code, b.Code), strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Message, b.Message))
	})
	// A file that is imported or linked twice is still one file.
	return slices.Compact(findings)
}

// Since keeps drift, and the findings that an earlier revision did not have.
// Lines do not count, so an edit above an old finding does not make it new.
func Since(now, before []rule.Finding) []rule.Finding {
	old := map[string]int{}
	for _, f := range before {
		old[f.Identity()]++
	}
	return slices.DeleteFunc(slices.Clone(now), func(f rule.Finding) bool {
		id := f.Identity()
		old[id]--
		return f.Code != drift.Code && old[id] >= 0
	})
}
