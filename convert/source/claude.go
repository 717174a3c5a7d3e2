package source

var claude = &Tool{
	Name: "claude", Title: "Claude Code", Page: "https://code.claude.com/docs/en/memory", Checked: "2027-01-02",
	Places:     claudePlaces,
	Global:     claudePlaces,
	Modes:      "`paths`, other than `**`: glob; else always. Also the files that a `CLAUDE.md` imports with `@`, which DSH does not expand",
	mode:       scopedBy("paths"),
	globKeys:   []string{"paths"},
	everywhere: []string{"**"},
}

var claudePlaces = []Place{
	{Path: ".claude/rules/", Suffixes: markdownFiles, imports: atImports},
	{Path: ".claude/CLAUDE.md", Whole: true, imports: atImports},
}

// claudeImport is the place of a file that a CLAUDE.md imports.
var claudeImport = &Place{imports: atImports, borrows: true}
