package check

import (
	"slices"

	"dshrules/convert"
	"dshrules/convert/dsh"
	"dshrules/convert/finding"
	"dshrules/convert/glob"
	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var scopeWidened = &Check{
	Code: "scope-widened", Severity: finding.Warning,
	Doc: "A scoped, requested or manual rule is always on in DSH, because an always-on source says the same.",
	Run: func(p *Pass) (findings []finding.Finding) {
		for _, a := range p.Accounts {
			by := widenedBy(p, a)
			if by == a.Path {
				by = "a CLAUDE.md that imports it"
			}
			if by != "" {
				findings = append(findings, finding.Finding{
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
	f, g := a.Doc, a.Group
	if g == nil || f.Scope.Mode == rule.Always || g.IsPointer || !f.Header.Exists() && f.Scope.Mode == rule.Manual ||
		slices.ContainsFunc(f.Scope.Globs, glob.IsEverything) {
		return ""
	}
	for _, d := range g.Drafts {
		if g.Mode == rule.Always && d.Mode == rule.Always {
			return d.Sources[0].Path
		}
	}
	isScopedCover := func(n *source.Doc) bool { return n.Path == g.CoveredBy && n.Scope.Mode != rule.Always }
	if g.CoveredBy == "" || slices.ContainsFunc(slices.Concat(dsh.Docs(p.Natives), p.Own.Docs), isScopedCover) {
		return ""
	}
	return g.CoveredBy
}

var duplicate = &Check{
	Code: "duplicate", Severity: finding.Note,
	Doc: "The file is a copy that DSH does not need. A symlink or a pointer is never reported: it cannot drift.",
	Run: func(p *Pass) (findings []finding.Finding) {
		needed := neededByOthers(p)
		for _, a := range p.Accounts {
			if isNeedlessCopy(p, a) && !needed[a.Path] {
				findings = append(findings, finding.Finding{
					Path: a.Path, Message: "this file is a copy: " + a.Outcome.String(), Remedy: "delete it once nobody uses its tool",
				})
			}
		}
		return findings
	},
}

// neededByOthers finds the files that a symlink leads to, or that a rule imports.
func neededByOthers(p *Pass) map[string]bool {
	needed := map[string]bool{}
	for _, doc := range p.Docs() {
		if doc.IsLinked() {
			needed[doc.File.Path] = true
		}
		for _, imported := range doc.Body.Imports {
			needed[imported.Path] = true
		}
	}
	return needed
}

func isNeedlessCopy(p *Pass, a convert.Account) bool {
	status := a.Outcome.Status()
	if status != outcome.Duplicate && status != outcome.Merged {
		return false
	}
	cannotDrift := a.Doc.IsLinked() || len(a.Doc.Body.Imports) > 0 || a.Outcome.Reason == outcome.Pointer
	changesScope := a.Group != nil && (addsScope(a) || widenedBy(p, a) != "")
	return !cannotDrift && !changesScope && !a.Place.HasOtherUse
}

// addsScope reports whether deleting a merged file would change where its rule applies.
func addsScope(a convert.Account) bool {
	first, own := a.Group.Drafts[0], a.Doc.Scope
	return a.Outcome.Status() == outcome.Merged && own.Mode == a.Group.Mode &&
		(first.Mode != own.Mode || !lists.ContainsAll(first.Globs, own.Globs))
}
