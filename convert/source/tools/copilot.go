package tools

import (
	"strings"

	"dshrules/convert/finding"
	"dshrules/convert/glob"
	"dshrules/convert/header"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var copilot = &source.Tool{
	Name: "copilot", Title: "GitHub Copilot", Checked: "2027-01-02",
	Page: "https://docs.github.com/en/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions",
	Places: []source.Place{
		{Path: ".github/instructions/", Suffixes: []string{".instructions.md"}, Syntax: source.CopilotReferences},
		{Path: ".github/copilot-instructions.md", NoHeader: true, Syntax: source.CopilotImports},
	},
	Home: []source.Place{
		{Path: ".copilot/instructions/", Suffixes: []string{".instructions.md"}, Syntax: source.CopilotReferences},
		{Path: ".copilot/copilot-instructions.md", NoHeader: true, Syntax: source.CopilotImports},
	},
	ModeDoc:  "`applyTo` with `**`, `**/*` or `*`: always; other patterns: glob; else `description`: requested; else manual",
	Mode:     func(header.Header) rule.Mode { return source.ByFields },
	GlobKeys: []string{"applyTo"},
	Globs:    source.Dialect{Anchoring: glob.Floating, Everywhere: []string{"**", "**/*", "*"}},
	Audit:    copilotAudit,
}

func copilotAudit(a *source.Audit) {
	if a.Place.NoHeader {
		return
	}
	const remedy = `write one quoted string, such as applyTo: "**/*.ts,**/*.tsx"`
	a.ExactKeys("applyTo")
	a.HeaderOnFirstLine()
	switch applyTo := a.Header.Get("applyTo"); {
	case len(applyTo.Patterns()) == 0:
	case applyTo.IsFlowList() || applyTo.IsBlockList():
		a.Warn(applyTo.Line, remedy, "VS Code ignores an applyTo that is a list, so it never attaches this rule")
	case strings.HasPrefix(applyTo.Value, "{"):
		a.Warn(applyTo.Line, remedy, `VS Code ignores a bare applyTo that starts with "{", so it never attaches this rule`)
	default:
		a.PlainGlobs("./", "/")
		a.FirstPattern(finding.Warning, func(p source.Pattern) bool {
			return strings.Contains(p.Text, "@(") || strings.Contains(p.Text, "?(") || strings.Contains(p.Text, "+(")
		}, "use braces, as in *.{ts,tsx}", "%s has no extended globs, so %q never matches")
	}
}
