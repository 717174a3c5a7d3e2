package source

import "dshrules/convert/rule"

var junie = &Tool{
	Name: "junie", Title: "Junie", Page: "https://junie.jetbrains.com/docs/guidelines-and-memory.html", Checked: "2027-01-02",
	Places: []Place{
		{Path: ".junie/AGENTS.md", Whole: true},
		{Path: ".junie/playbook.md", Whole: true},
		{Path: ".junie/guidelines.md", Whole: true},
		{Path: ".junie/rules/", Suffixes: markdownFiles, Whole: true},
		{Path: ".junie/guidelines/", Suffixes: markdownFiles, Whole: true},
	},
	Global: []Place{{Path: ".junie/AGENTS.md", Whole: true}},
	mismatches: func(a *audit) {
		// Only third parties report that the first file found hides the rest.
		if a.Place.Path == ".junie/guidelines.md" || a.Place.Path == ".junie/guidelines/" {
			a.hiddenBy(rule.Note, ".junie/AGENTS.md", "AGENTS.md")
		}
	},
}
