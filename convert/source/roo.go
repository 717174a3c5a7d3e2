package source

import "dshrules/convert/rule"

var roo = &Tool{
	Name: "roo", Title: "Roo Code", Checked: "2027-01-02",
	Page: "https://github.com/RooCodeInc/Roo-Code/blob/main/src/core/prompts/sections/custom-instructions.ts",
	Places: []Place{
		{Path: ".roo/rules/", Whole: true},
		{Path: ".roo/rules-*/", Whole: true},
		{Path: ".roorules", Whole: true},
		{Path: ".roorules-*", Whole: true},
		{Path: ".clinerules-*", Whole: true},
	},
	Global:     []Place{{Path: ".roo/rules/", Whole: true}, {Path: ".roo/rules-*/", Whole: true}},
	mismatches: rooMismatches,
}

func rooMismatches(a *audit) {
	switch a.Place.Path {
	case ".roorules":
		a.hiddenBy(rule.Warning, ".roo/rules/")
	case ".roorules-*":
		a.hiddenBy(rule.Warning, ".roo/rules-"+a.AgentMode+"/")
	case ".clinerules-*":
		a.hiddenBy(rule.Warning, ".roo/rules-"+a.AgentMode+"/", ".roorules-"+a.AgentMode)
	}
	if a.Base != "" {
		a.warn(1, "move it to the root's .roo folder", "Roo Code ignores rules below the root or, with enableSubfolderRules, applies them everywhere")
	}
}
