// Package check finds drift and broken rules. Each check is a value that reads
// a Plan and returns findings; none prints or writes.
package check

import (
	"slices"

	"dshrules/convert"
	"dshrules/convert/config"
	"dshrules/convert/finding"
	"dshrules/convert/source"
	"dshrules/convert/write"
)

// Check is one kind of finding.
type Check struct {
	Code     string
	Severity finding.Severity // unless a finding or the config gives another
	Doc      string
	Run      func(*Pass) []finding.Finding
}

// All lists every check.
var All = []*Check{
	drift, unreadable, secretText, hiddenText, conflictMarker, invalidSkill,
	badGlob, deadGlob, brokenLink, toolMismatch, tooLong, OverBudget, divergedCopy, scopeWidened, notLoaded,
	duplicate,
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
	Target config.Target  // "" where the repository has none
	Drift  []write.Change // what convert would do for that target
}

// ruleDocs returns the rule files that could be read: other tools', and the user's own.
func (p *Pass) ruleDocs() []*source.Doc { return slices.Concat(p.Sources.Docs, p.Own.Docs) }
