package dsh

import "dshrules/convert/rule"

// How many bytes are sent.
const (
	AlwaysBudget = 65536 // of always-on rules, by the plugin
	TouchBudget  = 24000 // of scoped rules for one file, by the plugin
	NativeBudget = 65536 // in DSH's message with AGENTS.md and CLAUDE.md
	SkillBudget  = 50000 // past it, DSH cuts the middle out of a skill that the model opens
)

// FitAlways goes through the always-on rules as the plugin does: in order,
// never cutting one, and still trying smaller ones after one is left out.
func FitAlways(rules []rule.Rule) (total int, omitted []rule.Rule) {
	used := 0
	for _, r := range rules {
		if r.Mode != rule.Always {
			continue
		}
		total += len(r.Body)
		if used+len(r.Body) > AlwaysBudget {
			omitted = append(omitted, r)
		} else {
			used += len(r.Body)
		}
	}
	return total, omitted
}
