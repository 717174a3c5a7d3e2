package source

import (
	"strings"

	"dshrules/convert/rule"
)

var copilot = &Tool{
	Name: "copilot", Title: "GitHub Copilot", Checked: "2027-01-02",
	Page: "https://docs.github.com/en/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions",
	Places: []Place{
		{Path: ".github/instructions/", Suffixes: []string{".instructions.md"}, imports: copilotReferences},
		{Path: ".github/copilot-instructions.md", Whole: true, imports: copilotImports},
	},
	Global: []Place{
		{Path: ".copilot/instructions/", Suffixes: []string{".instructions.md"}, imports: copilotReferences},
		{Path: ".copilot/copilot-instructions.md", Whole: true, imports: copilotImports},
	},
	Modes:      "`applyTo` with `**`, `**/*` or `*`: always; other patterns: glob; else `description`: requested; else manual",
	mode:       func(Header) rule.Mode { return byFields },
	globKeys:   []string{"applyTo"},
	anchoring:  rule.Floating,
	everywhere: []string{"**", "**/*", "*"},
	mismatches: copilotMismatches,
}

func copilotMismatches(a *audit) {
	if a.Place.Whole {
		return
	}
	const remedy = `write one quoted string, such as applyTo: "**/*.ts,**/*.tsx"`
	a.exactKeys("applyTo")
	a.headerOnFirstLine()
	switch applyTo := a.Header.Get("applyTo"); {
	case len(applyTo.patterns()) == 0:
	case applyTo.isFlowList() || applyTo.isBlockList():
		a.warn(applyTo.Line, remedy, "VS Code ignores an applyTo that is a list, so it never attaches this rule")
	case strings.HasPrefix(applyTo.Value, "{"):
		a.warn(applyTo.Line, remedy, `VS Code ignores a bare applyTo that starts with "{", so it never attaches this rule`)
	default:
		a.plainGlobs("./", "/")
		a.firstPattern(rule.Warning, func(p rule.Pattern) bool {
			return strings.Contains(p.Text, "@(") || strings.Contains(p.Text, "?(") || strings.Contains(p.Text, "+(")
		}, "use braces, as in *.{ts,tsx}", "%s has no extended globs, so %q never matches")
	}
}
