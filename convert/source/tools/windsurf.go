package tools

import (
	"dshrules/convert/finding"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var windsurf = &source.Tool{
	Name: "windsurf", Title: "Windsurf", Page: "https://docs.devin.ai/desktop/cascade/memories", Checked: "2027-01-02",
	Places: []source.Place{
		{Path: ".windsurf/rules/", Suffixes: markdownFiles},
		{Path: ".devin/rules/", Suffixes: markdownFiles},
		{Path: ".windsurf/global_rules.md", NoHeader: true},
		{Path: ".devin/global_rules.md", NoHeader: true},
		{Path: ".windsurfrules", NoHeader: true},
	},
	Home: []source.Place{
		{Path: ".codeium/windsurf/memories/global_rules.md", NoHeader: true},
		{Path: ".devin/rules/", Suffixes: markdownFiles},
		{Path: ".devin/global_rules.md", NoHeader: true},
		{Path: ".config/devin/AGENTS.md", NoHeader: true},
	},
	ModeDoc:  "by `trigger`; without it, as Cursor where Cursor's keys are there, else always",
	Mode:     byKeyword("trigger", triggers, asCursorOrAlways),
	GlobKeys: []string{"globs"},
	Limit:    source.Limit{Size: 12000, InCharacters: true},
	Audit:    windsurfAudit,
}

var triggers = map[string]rule.Mode{
	"always_on": rule.Always, "glob": rule.Glob, "model_decision": rule.Requested, "agent": rule.Requested, "manual": rule.Manual,
}

func windsurfAudit(a *source.Audit) {
	if a.Place.Path == ".windsurf/global_rules.md" {
		a.HiddenBy(finding.Warning, ".devin/global_rules.md")
	}
	if a.Place.NoHeader {
		return
	}
	if cursors := a.Header.Get("alwaysApply", "globs"); a.Header.Get("trigger").IsEmpty() && cursors.Line > 0 {
		a.Warn(cursors.Line, "add trigger: always_on, glob, model_decision or manual", "this header has Cursor's keys and no trigger, which is what Windsurf goes by")
	}
	a.KnownKeyword(finding.Note, "trigger", triggers)
}
