package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/gitscan"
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
		m := &matcher{snap: p.Snapshot, known: map[string]bool{}}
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

// matcher finds whether a glob matches any file, without trying it on them all.
type matcher struct {
	snap     *gitscan.Snapshot
	known    map[string]bool
	bySuffix map[string][]int32
}

// wideSearch is how many misses make an index by suffix worth building.
const wideSearch = 1024

func (m *matcher) isLive(glob string) bool {
	live, known := m.known[glob]
	if !known {
		live = m.search(glob)
		m.known[glob] = live
	}
	return live
}

func (m *matcher) search(glob string) bool {
	literals := literalsOf(glob)
	prefix, suffix := literals[0], literals[len(literals)-1]
	// What is in a submodule is not listed, and may well match.
	if slices.ContainsFunc(m.snap.Others, func(f gitscan.File) bool { return f.Kind == gitscan.Project && rule.Within(prefix, f.Path) }) {
		return true
	}
	inner := ""
	for _, literal := range literals[1:] {
		if literal = strings.Trim(literal, "/"); len(literal) > len(inner) {
			inner = literal
		}
	}
	matches := func(name string) bool { return strings.Contains(name, inner) && rule.MatchGlob(glob, name) }
	files, ext := gitscan.WithPrefix(m.snap.Files, prefix), path.Ext(suffix)
	for i, f := range files {
		if i == wideSearch && ext != "" {
			return slices.ContainsFunc(m.withSuffix(ext), func(i int32) bool { return matches(m.snap.Files[i].Path) })
		}
		if matches(f.Path) {
			return true
		}
	}
	return false
}

func (m *matcher) withSuffix(ext string) []int32 {
	if m.bySuffix == nil {
		m.bySuffix = map[string][]int32{}
		for i, f := range m.snap.Files {
			ext := path.Ext(f.Path)
			m.bySuffix[ext] = append(m.bySuffix[ext], int32(i))
		}
	}
	return m.bySuffix[ext]
}

// literalsOf returns the plain text before, between and after a glob's wildcards.
func literalsOf(glob string) (literals []string) {
	var literal []byte
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '[':
			i += strings.IndexByte(glob[i:], ']')
			fallthrough
		case '*', '?':
			literals, literal = append(literals, string(literal)), nil
		case '\\':
			i++
			fallthrough
		default:
			literal = append(literal, glob[i])
		}
	}
	return append(literals, string(literal))
}
