package rule

// Limits, in bytes.
const (
	MaxSize      = 1 << 20 // of one rule with its imports
	AlwaysBudget = 65536   // of the always-on text that the plugin sends
	TouchBudget  = 24000   // of the scoped text that it sends for one file
	NativeBudget = 65536   // of DSH's message with AGENTS.md and CLAUDE.md
	SkillBudget  = 50000   // past it, DSH cuts the middle out of a skill
)

// FitAlways goes through the always-on rules as the plugin does: in order,
// never cutting one, and still trying smaller ones after one is left out.
func FitAlways(rules []Rule) (total int, omitted []Rule) {
	used := 0
	for _, r := range rules {
		if r.Mode != Always {
			continue
		}
		if total += len(r.Body); used+len(r.Body) > AlwaysBudget {
			omitted = append(omitted, r)
		} else {
			used += len(r.Body)
		}
	}
	return total, omitted
}
