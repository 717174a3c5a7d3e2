package check

import (
	"fmt"
	"slices"
	"strings"

	"dshrules/convert/finding"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var badGlob = &Check{
	Code: "bad-glob", Severity: finding.Warning,
	Doc: "A pattern cannot be read. The rule is converted without it, and never becomes always-on.",
	Run: func(p *Pass) (findings []finding.Finding) {
		for _, f := range p.ruleDocs() {
			for _, pattern := range f.Scope.Patterns {
				if pattern.Err != nil {
					findings = append(findings, finding.Finding{
						Path: f.Path, Line: pattern.Line, Remedy: `correct it; put "\" before a bracket that is part of a name`,
						Message: fmt.Sprintf("the pattern %q cannot be read: %v", pattern.Text, pattern.Err),
					})
				}
			}
		}
		return findings
	},
}

var deadGlob = &Check{
	Code: "dead-glob", Severity: finding.Warning,
	Doc: "None of a rule's patterns matches a file of the repository, so the rule never applies. One live pattern is enough.",
	Run: func(p *Pass) (findings []finding.Finding) {
		m := &matcher{tree: p.Tree, known: map[string]bool{}}
		for _, f := range p.ruleDocs() {
			if f.Scope.Mode != rule.Glob || len(f.Scope.Patterns) == 0 || slices.ContainsFunc(f.Scope.Globs, m.isLive) {
				continue
			}
			var typed []string
			for _, pattern := range f.Scope.Patterns[:min(len(f.Scope.Patterns), 4)] {
				typed = append(typed, pattern.Text)
			}
			if len(typed) < len(f.Scope.Patterns) {
				typed = append(typed, "…")
			}
			findings = append(findings, finding.Finding{
				Path: f.Path, Line: f.Scope.Patterns[0].Line, Remedy: deadGlobRemedy(f),
				Message: fmt.Sprintf("no file matches %s, so this rule never applies", strings.Join(typed, ", ")),
			})
		}
		return findings
	},
}

func deadGlobRemedy(f *source.Doc) string {
	if f.Base != "" {
		return "correct the patterns, which start at " + f.Base + "/, or delete the rule"
	}
	return "correct the patterns, or delete the rule"
}
