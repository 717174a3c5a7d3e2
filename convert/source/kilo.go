package source

var kilo = &Tool{
	Name: "kilo", Title: "Kilo Code", Checked: "2027-01-02",
	Page: "https://github.com/Kilo-Org/kilocode/blob/main/packages/opencode/src/kilocode/rules-migrator.ts",
	Places: []Place{
		{Path: ".kilo/rules/", Suffixes: markdownFiles, Whole: true},
		{Path: ".kilo/rules-*/", Suffixes: markdownFiles, Whole: true},
		{Path: ".kilocode/rules/", Suffixes: markdownFiles, Whole: true},
		{Path: ".kilocode/rules-*/", Suffixes: markdownFiles, Whole: true},
		{Path: ".kilocoderules", Whole: true},
		{Path: ".kilocoderules-*", Whole: true},
	},
	Global: []Place{
		{Path: ".kilo/rules/", Suffixes: markdownFiles, Whole: true},
		{Path: ".kilocode/rules/", Suffixes: markdownFiles, Whole: true},
	},
}
