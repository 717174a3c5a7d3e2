package tools

import "dshrules/convert/source"

var claude = &source.Tool{
	Name: "claude", Title: "Claude Code", Page: "https://code.claude.com/docs/en/memory", Checked: "2027-01-02",
	Places:    claudePlaces,
	Home:      claudePlaces,
	ModeDoc:   "`paths`, other than `**`: glob; else always. Also the files that a `CLAUDE.md` imports with `@`, which DSH does not expand",
	Mode:      scopedBy("paths"),
	GlobKeys:  []string{"paths"},
	Globs:     source.Dialect{Everywhere: []string{"**"}},
	ImportsOf: []string{"CLAUDE.md", "CLAUDE.local.md"},
}

var claudePlaces = []source.Place{
	{Path: ".claude/rules/", Suffixes: markdownFiles, Syntax: source.AtImports},
	{Path: ".claude/CLAUDE.md", NoHeader: true, Syntax: source.AtImports},
}
