package check

import (
	"fmt"
	"slices"
	"strings"

	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var badGlob = &Check{
	Code: "bad-glob", Severity: rule.Warning,
	Doc: "A pattern cannot be read. The rule is converted without it, and never becomes always-on.",
	Run: func(p *Pass) (findings []rule.Finding) {
		for _, f := range p.rules() {
			for _, pattern := range f.Patterns {
				if pattern.Err != nil {
					findings = append(findings, rule.Finding{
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
	Code: "dead-glob", Severity: rule.Warning,
	Doc: "None of a rule's patterns matches a file of the repository, so the rule never applies. One live pattern is enough.",
	Run: func(p *Pass) (findings []rule.Finding) {
		m := &matcher{snap: p.Tree, known: map[string]bool{}}
		for _, f := range p.rules() {
			if f.Mode != rule.Glob || len(f.Patterns) == 0 || slices.ContainsFunc(f.Globs, m.isLive) {
				continue
			}
			var typed []string
			for _, pattern := range f.Patterns[:min(len(f.Patterns), 4)] {
				typed = append(typed, pattern.Text)
			}
			if len(typed) < len(f.Patterns) {
				typed = append(typed, "…")
			}
			findings = append(findings, rule.Finding{
				Path: f.Path, Line: f.Patterns[0].Line, Remedy: deadGlobRemedy(f),
				Message: fmt.Sprintf("no file matches %s, so this rule never applies", strings.Join(typed, ", ")),
			})
		}
		return findings
	},
}

func deadGlobRemedy(f *source.File) string {
	if f.Base != "" {
		return "correct the patterns, which start at " + f.Base + "/, or delete the rule"
	}
	return "correct the patterns, or delete the rule"
}
