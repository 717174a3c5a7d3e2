package source

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/rule"
)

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

// claudeImports makes a source of each file that a CLAUDE.md imports, directly
// or through an AGENTS.md. DSH loads those two, but expands nothing in them.
func (r *Reader) claudeImports(natives []*File) (files []*File) {
	byReal := map[string]*File{}
	for _, n := range natives {
		byReal[n.Real] = n
	}
	seen := map[[2]string]bool{}
	var follow func(importer *File, base string)
	follow = func(importer *File, base string) {
		for _, im := range importer.Imports {
			key := [2]string{im.Path, base}
			if seen[key] || seen[[2]string{im.Path, ""}] {
				continue
			}
			seen[key] = true
			if native := byReal[im.Path]; native != nil && rule.Within(base, native.Base) {
				follow(native, base)
				continue
			}
			f := &File{Path: im.Path, Tool: claude, Place: claudeImport, Base: base}
			f.entry, _ = r.snap.Lookup(im.Path)
			if f.Name = ruleName(path.Base(im.Path), f); r.Skip != nil {
				f.Skip = r.Skip(f)
			}
			files = append(files, f)
		}
	}
	natives = slices.Clone(natives)
	slices.SortStableFunc(natives, func(a, b *File) int { return len(a.Base) - len(b.Base) })
	for _, n := range natives {
		if strings.HasPrefix(path.Base(n.Path), "CLAUDE") {
			follow(n, n.Base)
		}
	}
	return files
}
