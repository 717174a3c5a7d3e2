package source

import "dshrules/convert/rule"

var augment = &Tool{
	Name: "augment", Title: "Augment", Page: "https://docs.augmentcode.com/cli/rules", Checked: "2027-01-02",
	Places: []Place{
		{Path: ".augment/rules/", Suffixes: markdownFiles},
		{Path: ".augment/guidelines.md", Whole: true},
		{Path: ".augment-guidelines", Whole: true},
	},
	Global: []Place{
		{Path: ".augment/rules/", Suffixes: markdownFiles, Whole: true},
		{Path: ".augment/user-guidelines.md", Whole: true},
	},
	Modes: "by `type`, default always",
	mode: byKeyword("type", map[string]rule.Mode{
		"always_apply": rule.Always, "always": rule.Always, "agent_requested": rule.Requested, "manual": rule.Manual,
	}, scopedBy()),
}
