package tools

import (
	"dshrules/convert/finding"
	"dshrules/convert/header"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var antigravity = &source.Tool{
	Name: "antigravity", Title: "Antigravity", Checked: "2027-01-02",
	Page: "https://github.com/life-is-blue/agy-cli-docs-mirror/blob/main/docs/antigravity/rules.md",
	Places: []source.Place{
		{Path: ".agents/rules/", Suffixes: markdownFiles, Syntax: source.LabelledImports},
		{Path: ".agent/rules/", Suffixes: markdownFiles, Syntax: source.LabelledImports},
		{Path: ".agents/AGENTS.md", NoHeader: true, Syntax: source.LabelledImports},
		{Path: ".agents/GEMINI.md", NoHeader: true, Syntax: source.LabelledImports},
	},
	Home: []source.Place{
		{Path: ".gemini/AGENTS.md", NoHeader: true, Syntax: source.LabelledImports},
		{Path: ".gemini/config/AGENTS.md", NoHeader: true, Syntax: source.LabelledImports},
		{Path: ".gemini/config/GEMINI.md", NoHeader: true, Syntax: source.LabelledImports},
		{Path: ".gemini/config/rules/", Suffixes: markdownFiles, Syntax: source.LabelledImports},
		{Path: ".gemini/antigravity-cli/rules/", Suffixes: markdownFiles, Syntax: source.LabelledImports},
	},
	ModeDoc: "by `trigger`; without it, glob with `glob` or `paths`, else as Windsurf",
	// Other tools share .agents/rules, and scope with their own keys.
	Mode: byKeyword("trigger", triggers, func(h header.Header) rule.Mode {
		if scopedBy("glob", "paths")(h) == rule.Glob {
			return rule.Glob
		}
		return asCursorOrAlways(h)
	}),
	GlobKeys:    []string{"globs", "glob", "paths"},
	WrongSuffix: finding.Note,
	Limit:       source.Limit{Size: 24000},
	Audit: func(a *source.Audit) {
		if !a.Place.NoHeader && a.Header.Get("trigger").IsEmpty() {
			a.Note(1, "add trigger: always_on, glob, model_decision or manual", "Antigravity drops a rule that has no trigger")
		}
		a.KnownKeyword(finding.Warning, "trigger", triggers)
	},
}
