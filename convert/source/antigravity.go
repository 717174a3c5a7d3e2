package source

import "dshrules/convert/rule"

var antigravity = &Tool{
	Name: "antigravity", Title: "Antigravity", Checked: "2027-01-02",
	Page: "https://github.com/life-is-blue/agy-cli-docs-mirror/blob/main/docs/antigravity/rules.md",
	Places: []Place{
		{Path: ".agents/rules/", Suffixes: markdownFiles, imports: labelledImports},
		{Path: ".agent/rules/", Suffixes: markdownFiles, imports: labelledImports},
		{Path: ".agents/AGENTS.md", Whole: true, imports: labelledImports},
		{Path: ".agents/GEMINI.md", Whole: true, imports: labelledImports},
	},
	Global: []Place{
		{Path: ".gemini/AGENTS.md", Whole: true, imports: labelledImports},
		{Path: ".gemini/config/AGENTS.md", Whole: true, imports: labelledImports},
		{Path: ".gemini/config/GEMINI.md", Whole: true, imports: labelledImports},
		{Path: ".gemini/config/rules/", Suffixes: markdownFiles, imports: labelledImports},
		{Path: ".gemini/antigravity-cli/rules/", Suffixes: markdownFiles, imports: labelledImports},
	},
	Modes: "by `trigger`; without it, glob with `glob` or `paths`, else as Windsurf",
	// Other tools share .agents/rules, and scope with their own keys.
	mode: byKeyword("trigger", triggers, func(h Header) rule.Mode {
		if scopedBy("glob", "paths")(h) == rule.Glob {
			return rule.Glob
		}
		return asCursorOrAlways(h)
	}),
	globKeys:   []string{"globs", "glob", "paths"},
	strayFiles: rule.Note,
	Limit:      Limit{Size: 24000},
	mismatches: func(a *audit) {
		if !a.Place.Whole && a.Header.Get("trigger").isEmpty() {
			a.note(1, "add trigger: always_on, glob, model_decision or manual", "Antigravity drops a rule that has no trigger")
		}
		a.knownKeyword(rule.Warning, "trigger", triggers)
	},
}
