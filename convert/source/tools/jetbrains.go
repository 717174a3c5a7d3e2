package tools

import (
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var jetBrains = &source.Tool{
	Name: "jetbrains", Title: "JetBrains AI Assistant", Checked: "2027-01-02",
	Page:    "https://www.jetbrains.com.cn/en-us/help/ai-assistant/2026.1/configure-agent-behavior.html",
	Places:  []source.Place{{Path: ".aiassistant/rules/", Suffixes: markdownFiles}},
	ModeDoc: "by `apply`, with `patterns` and `instructions`; without it, always",
	Mode: byKeyword("apply", map[string]rule.Mode{
		"always": rule.Always, "by file patterns": rule.Glob, "by model decision": rule.Requested,
		"manually": rule.Manual, "off": rule.Manual,
	}, scopedBy("patterns")),
	GlobKeys:       []string{"patterns"},
	DescriptionKey: "instructions",
}
