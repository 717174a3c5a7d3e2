package tools

import "dshrules/convert/source"

var kilo = &source.Tool{
	Name: "kilo", Title: "Kilo Code", Checked: "2027-01-02",
	Page: "https://github.com/Kilo-Org/kilocode/blob/main/packages/opencode/src/kilocode/rules-migrator.ts",
	Places: []source.Place{
		{Path: ".kilo/rules/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".kilo/rules-*/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".kilocode/rules/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".kilocode/rules-*/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".kilocoderules", NoHeader: true},
		{Path: ".kilocoderules-*", NoHeader: true},
	},
	Home: []source.Place{
		{Path: ".kilo/rules/", Suffixes: markdownFiles, NoHeader: true},
		{Path: ".kilocode/rules/", Suffixes: markdownFiles, NoHeader: true},
	},
}
