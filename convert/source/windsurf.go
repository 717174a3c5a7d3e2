package source

import "dshrules/convert/rule"

var windsurf = &Tool{
	Name: "windsurf", Title: "Windsurf", Page: "https://docs.devin.ai/desktop/cascade/memories", Checked: "2027-01-02",
	Places: []Place{
		{Path: ".windsurf/rules/", Suffixes: markdownFiles},
		{Path: ".devin/rules/", Suffixes: markdownFiles},
		{Path: ".windsurf/global_rules.md", Whole: true},
		{Path: ".devin/global_rules.md", Whole: true},
		{Path: ".windsurfrules", Whole: true},
	},
	Global: []Place{
		{Path: ".codeium/windsurf/memories/global_rules.md", Whole: true},
		{Path: ".devin/rules/", Suffixes: markdownFiles},
		{Path: ".devin/global_rules.md", Whole: true},
		{Path: ".config/devin/AGENTS.md", Whole: true},
	},
	Modes:      "by `trigger`; without it, as Cursor where Cursor's keys are there, else always",
	mode:       byKeyword("trigger", triggers, asCursorOrAlways),
	globKeys:   []string{"globs"},
	Limit:      Limit{Size: 12000, Characters: true},
	mismatches: windsurfMismatches,
}

var triggers = map[string]rule.Mode{
	"always_on": rule.Always, "glob": rule.Glob, "model_decision": rule.Requested, "agent": rule.Requested, "manual": rule.Manual,
}

func windsurfMismatches(a *audit) {
	if a.Place.Path == ".windsurf/global_rules.md" {
		a.hiddenBy(rule.Warning, ".devin/global_rules.md")
	}
	if a.Place.Whole {
		return
	}
	if cursors := a.Header.Get("alwaysApply", "globs"); a.Header.Get("trigger").isEmpty() && cursors.Line > 0 {
		a.warn(cursors.Line, "add trigger: always_on, glob, model_decision or manual", "this header has Cursor's keys and no trigger, which is what Windsurf goes by")
	}
	a.knownKeyword(rule.Note, "trigger", triggers)
}
