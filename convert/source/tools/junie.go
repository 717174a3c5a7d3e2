package tools

import (
	"dshrules/convert/finding"
	"dshrules/convert/source"
)

var junie = &source.Tool{
	Name: "junie", Title: "Junie", Page: "https://junie.jetbrains.com/docs/guidelines-and-memory.html", Checked: "2027-01-02",
	Places: []source.Place{
		{Path: ".junie/AGENTS.md", NoHeader: true},
		{Path: ".junie/playbook.md", NoHeader: true},
		{Path: ".junie/guidelines.md", NoHeader: true},
		{Path: ".junie/rules/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".junie/guidelines/", Suffixes: markdownFiles, NoHeader: true},
	},
	Home: []source.Place{{Path: ".junie/AGENTS.md", NoHeader: true}},
	Audit: func(a *source.Audit) {
		// Only third parties report that the first file found hides the rest.
		if a.Place.Path == ".junie/guidelines.md" || a.Place.Path == ".junie/guidelines/" {
			a.HiddenBy(finding.Note, ".junie/AGENTS.md", "AGENTS.md")
		}
	},
}
