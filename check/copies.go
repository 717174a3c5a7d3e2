package check

import (
	"slices"
	"strings"

	"dshrules/convert"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var scopeWidened = &Check{
	Code: "scope-widened", Severity: rule.Warning,
	Doc: "A scoped, requested or manual rule is always on in DSH, because an always-on source says the same.",
	Run: func(p *Pass) (findings []rule.Finding) {
		for _, a := range p.Accounts {
			if by := widenedBy(p, a); by != "" {
				if by == a.Path {
					by = "a CLAUDE.md that imports it"
				}
				findings = append(findings, rule.Finding{
					Path: a.Path, Message: "this rule is always on, whatever its own scope, because " + by + " says the same",
					Remedy: "remove the text from one of the two, or give both the same scope",
				})
			}
		}
		return findings
	},
}

// widenedBy returns the always-on file that has the text of a narrower rule, or "".
func widenedBy(p *Pass, a convert.Account) string {
	f, g := a.File, a.Group
	if g == nil || f.Mode == rule.Always || g.IsPointer || f.Header.Line == 0 && f.Mode == rule.Manual ||
		slices.ContainsFunc(f.Globs, func(glob string) bool { return strings.Trim(glob, "*/") == "" }) {
		return ""
	}
	for _, d := range g.Drafts {
		if g.Mode == rule.Always && d.Mode == rule.Always {
			return d.Sources[0].Path
		}
	}
	isScopedCover := func(n *source.File) bool { return n.Path == g.CoveredBy && n.Mode != rule.Always }
	if g.CoveredBy == "" || slices.ContainsFunc(p.Natives, isScopedCover) || slices.ContainsFunc(p.Own, isScopedCover) {
		return ""
	}
	return g.CoveredBy
}

var duplicate = &Check{
	Code: "duplicate", Severity: rule.Note,
	Doc: "The file is a copy that DSH does not need. A symlink or a pointer is never reported: it cannot drift.",
	Run: func(p *Pass) (findings []rule.Finding) {
		needed := map[string]bool{}
		for _, f := range slices.Concat(p.Files, p.Natives) {
			needed[f.Real] = needed[f.Real] || f.Real != f.Path
			for _, im := range f.Imports {
				needed[im.Path] = true
			}
		}
		for _, a := range p.Accounts {
			f := a.File
			if a.Status != convert.Duplicate && a.Status != convert.Merged || f.Real != f.Path || needed[f.Path] || f.IsBorrowed() ||
				len(f.Imports) > 0 || a.Group != nil && (a.Group.IsPointer || addsScope(a) || widenedBy(p, a) != "") {
				continue
			}
			findings = append(findings, rule.Finding{
				Path: a.Path, Message: "this file is a copy: " + a.Reason, Remedy: "delete it once nobody uses its tool",
			})
		}
		return findings
	},
}

// addsScope reports whether deleting a merged file would change where its rule applies.
func addsScope(a convert.Account) bool {
	first := a.Group.Drafts[0]
	return a.Status == convert.Merged && a.File.Mode == a.Group.Mode &&
		(first.Mode != a.File.Mode || !rule.HasAll(first.Globs, a.File.Globs))
}
