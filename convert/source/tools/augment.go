package tools

import (
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var augment = &source.Tool{
	Name: "augment", Title: "Augment", Page: "https://docs.augmentcode.com/cli/rules", Checked: "2027-01-02",
	Places: []source.Place{
		{Path: ".augment/rules/", Suffixes: markdownFiles},
		{Path: ".augment/guidelines.md", NoHeader: true},
		{Path: ".augment-guidelines", NoHeader: true},
	},
	Home: []source.Place{
		{Path: ".augment/rules/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".augment/user-guidelines.md", NoHeader: true},
	},
	ModeDoc: "by `type`, default always",
	Mode: byKeyword("type", map[string]rule.Mode{
		"always_apply": rule.Always, "always": rule.Always, "agent_requested": rule.Requested, "manual": rule.Manual,
	}, scopedBy()),
}
