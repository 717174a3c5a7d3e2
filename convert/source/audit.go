package source

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dshrules/convert/rule"
	"dshrules/convert/work"
)

// audit gathers the ways in which a file's own tool reads it otherwise than it is written.
type audit struct {
	*File
	set      Set
	findings []rule.Finding
}

// Mismatches reports the files that their own tool ignores or misreads.
func (s Set) Mismatches() (findings []rule.Finding) {
	used := map[string]bool{}
	for _, f := range s.Files {
		used[f.Real] = true
		for _, im := range f.Imports {
			used[im.Path] = true
		}
	}
	for _, f := range s.Files {
		a := &audit{File: f, set: s}
		switch {
		case f.wrongSuffix && !used[f.Path]:
			a.report(cmp.Or(f.Tool.strayFiles, rule.Warning), 1, "rename it to end in "+f.Place.Suffixes[0], f.Skip+", so it ignores this one")
		case !f.IsRule() || f.IsBorrowed():
		default:
			a.foreignScope()
			if f.Tool.mismatches != nil {
				f.Tool.mismatches(a)
			}
		}
		findings = append(findings, slices.Compact(a.findings)...)
	}
	return findings
}

func (a *audit) report(severity rule.Severity, line int, remedy, message string) {
	a.findings = append(a.findings, rule.Finding{Severity: severity, Path: a.Path, Line: line, Message: message, Remedy: remedy})
}

func (a *audit) warn(line int, remedy, format string, args ...any) {
	a.report(rule.Warning, line, remedy, fmt.Sprintf(format, args...))
}

func (a *audit) note(line int, remedy, format string, args ...any) {
	a.report(rule.Note, line, remedy, fmt.Sprintf(format, args...))
}

func (a *audit) onlyAtRoot() (reported bool) {
	if a.Base != "" {
		a.note(1, "move it to the root, or open "+a.Base+" as a project of its own", "%s reads %s only at the root", a.Tool.Title, a.Place.Path)
	}
	return a.Base != ""
}

func (a *audit) headerOnFirstLine() {
	if a.Header.Line > 1 {
		a.warn(a.Header.Line, "move the header to the very top", "%s reads a header only on the first line, so it takes this one for text", a.Tool.Title)
	}
}

func (a *audit) headerIsYAML() bool {
	var fields map[string]any
	block, _, _ := strings.Cut(strings.TrimPrefix(a.Text, "---"), "\n---")
	return a.Header.Line == 1 && yaml.Unmarshal([]byte(block), &fields) == nil
}

func (a *audit) exactKeys(keys ...string) {
	for _, key := range keys {
		if f := a.Header.Get(key); !f.isEmpty() && f.Key != key {
			a.warn(f.Line, "write "+key, "%s does not know the key %q", a.Tool.Title, f.Key)
		}
	}
}

// ForeignScope returns another tool's key that would narrow a rule whose own tool's keys say nothing.
func (f *File) ForeignScope() (key Field, found bool) {
	isScoped := !f.Place.Whole && len(f.Header.Get(f.Tool.globKeys...).patterns()) > 0
	if isScoped || len(f.Patterns) > 0 || f.AgentMode != "" || f.Header.Get("alwaysApply").isTrue() {
		return Field{}, false
	}
	key = f.Header.Get("globs", "applyTo", "paths", "fileMatchPattern")
	return key, slices.ContainsFunc(key.patterns(), func(p Line) bool { return strings.Trim(p.Text, "*/") != "" })
}

func (a *audit) foreignScope() {
	f, found := a.ForeignScope()
	if !found {
		return
	}
	remedy := "move the rule to a format with scopes, or set its globs in .dsh/dshrules.yaml"
	if len(a.Tool.globKeys) > 0 && !a.Place.Whole {
		remedy = "write " + a.Tool.globKeys[0]
	}
	a.warn(f.Line, remedy, "%s ignores %s here, so these patterns do not scope the rule", a.Tool.Title, f.Key)
}

func (a *audit) knownKeyword(severity rule.Severity, key string, modes map[string]rule.Mode) {
	f := a.Header.Get(key)
	if mode, known := modes[strings.Trim(withoutComment(f.Value), `"'`)]; !f.isEmpty() && !known {
		a.report(severity, f.Line, "write one of "+strings.Join(slices.Sorted(maps.Keys(modes)), ", "),
			fmt.Sprintf("%s does not know %s: %s", a.Tool.Title, key, f.Value))
	} else if mode == rule.Glob && len(a.Patterns) == 0 && a.Mode.IsSkill() {
		a.report(severity, f.Line, "add "+a.Tool.globKeys[0], fmt.Sprintf("%s: %s has no pattern to match", key, f.Value))
	}
}

// plainGlobs reports the first pattern that an engine without gitignore's
// conveniences misreads. deadPrefixes are the starts that never match there.
func (a *audit) plainGlobs(deadPrefixes ...string) {
	for _, p := range a.Patterns {
		dead := slices.IndexFunc(deadPrefixes, func(prefix string) bool { return strings.HasPrefix(p.Text, prefix) })
		switch {
		case dead >= 0:
			a.warn(p.Line, "remove the leading "+deadPrefixes[dead], "in %s, %q never matches", a.Tool.Title, p.Text)
		case strings.HasPrefix(p.Text, "!"):
			a.warn(p.Line, "list only the patterns that the rule is for", "in %s, %q excludes nothing", a.Tool.Title, p.Text)
		case strings.HasSuffix(p.Text, "/"):
			a.warn(p.Line, "write "+p.Text+"**", "in %s, %q matches nothing inside the folder", a.Tool.Title, p.Text)
		case gluedStars().MatchString(p.Text):
			a.warn(p.Line, "write "+gluedStars().ReplaceAllString(p.Text, "/**/*$1"), "in %s, %q does not go into subfolders", a.Tool.Title, p.Text)
		default:
			continue
		}
		return
	}
}

var gluedStars = work.Regexp(`/\*\*([^/*])`)

// firstPattern reports the first pattern that a test picks. The format takes the tool and the pattern.
func (a *audit) firstPattern(severity rule.Severity, picks func(rule.Pattern) bool, remedy, format string) {
	if i := slices.IndexFunc(a.Patterns, picks); i >= 0 {
		a.report(severity, a.Patterns[i].Line, remedy, fmt.Sprintf(format, a.Tool.Title, a.Patterns[i].Text))
	}
}

// shallowGlobs is for the tools that give a pattern with no slash one folder.
func (a *audit) shallowGlobs(severity rule.Severity) {
	a.firstPattern(severity, func(p rule.Pattern) bool {
		return strings.HasPrefix(p.Text, "*") && !strings.Contains(p.Text, "/") && p.Text != "**"
	}, "start it with **/ if it is for every folder", "%s matches %q in the root folder only")
}

// bareRoutes is for the tools whose globs take the bracket of a name such as "[id]" for syntax.
func (a *audit) bareRoutes(bracket string) {
	a.firstPattern(rule.Warning, func(p rule.Pattern) bool {
		return len(p.Globs) > 0 && strings.Contains(p.Text, bracket) && !strings.Contains(p.Text, `\`) &&
			strings.Contains(strings.TrimPrefix(p.Globs[0], rule.Escape(a.Base)), `\`+bracket)
	}, `put "\" before each bracket`, "%s does not take the brackets in %q for part of a name")
}

// hiddenBy reports a legacy file that the tool passes over once one of the newer places is used.
func (a *audit) hiddenBy(severity rule.Severity, places ...string) {
	for _, place := range places {
		for _, other := range slices.Concat(a.set.Files, a.set.Natives) {
			// A copy of the file that hides it loses nothing.
			if rule.Within(other.Path, path.Join(a.Base, place)) && other.Real != "" && strings.TrimSpace(other.Text) != strings.TrimSpace(a.Text) {
				a.report(severity, 1, "move its text there", fmt.Sprintf("%s ignores this file, because %s exists", a.Tool.Title, place))
				return
			}
		}
	}
}
