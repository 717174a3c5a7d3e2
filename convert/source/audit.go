package source

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dshrules/convert/finding"
	"dshrules/convert/glob"
	"dshrules/convert/header"
	"dshrules/convert/lazy"
	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
)

// Audit gathers the ways in which a doc's own tool reads it otherwise than it is written.
type Audit struct {
	*Doc
	neighbours []*Doc
	findings   []finding.Finding
}

// Mismatches reports the files of a set that their own tool ignores or misreads.
// natives are the files that DSH loads itself, which some tools read in place of their own.
func Mismatches(set Set, natives []*Doc) []finding.Finding {
	findings := wrongSuffixes(set)
	neighbours := slices.Concat(set.Docs, natives)
	for _, doc := range set.Docs {
		if doc.Place.HasOtherUse {
			continue
		}
		a := &Audit{Doc: doc, neighbours: neighbours}
		a.foreignScope()
		if doc.Tool.Audit != nil {
			doc.Tool.Audit(a)
		}
		findings = append(findings, a.findings...)
	}
	return findings
}

// wrongSuffixes reports prose that a tool passes over for its name, unless a rule links to it or imports it.
func wrongSuffixes(set Set) []finding.Finding {
	used := map[string]bool{}
	for _, doc := range set.Docs {
		used[doc.File.Path] = true
		for _, imported := range doc.Body.Imports {
			used[imported.Path] = true
		}
	}
	var findings []finding.Finding
	for _, u := range set.Unread {
		if u.Outcome.Reason == outcome.WrongSuffix && HasProseSuffix(u.Path) && !isReadme(u.Path) && !used[u.Path] {
			findings = append(findings, finding.Finding{
				Severity: cmp.Or(u.Tool.WrongSuffix, finding.Warning), Path: u.Path, Remedy: "rename it to end in " + u.Outcome.Other,
				Message: u.Outcome.String() + ", so it ignores this one",
			})
		}
	}
	return findings
}

// Report adds a finding at a line of the doc.
func (a *Audit) Report(severity finding.Severity, line int, remedy, format string, args ...any) {
	a.findings = append(a.findings, finding.Finding{Severity: severity, Path: a.Path, Line: line, Message: fmt.Sprintf(format, args...), Remedy: remedy})
}

// Warn reports what the vendor's source or docs establish.
func (a *Audit) Warn(line int, remedy, format string, args ...any) {
	a.Report(finding.Warning, line, remedy, format, args...)
}

// Note reports what rests on thin evidence, or affects only prose.
func (a *Audit) Note(line int, remedy, format string, args ...any) {
	a.Report(finding.Note, line, remedy, format, args...)
}

// OnlyAtRoot reports a doc below the root.
func (a *Audit) OnlyAtRoot() (reported bool) {
	if a.Base != "" {
		a.Note(1, "move it to the root, or open "+a.Base+" as a project of its own", "%s reads %s only at the root", a.Tool.Title, a.Place.Path)
	}
	return a.Base != ""
}

// HeaderOnFirstLine reports a header that has something above it.
func (a *Audit) HeaderOnFirstLine() {
	if a.Header.Line > 1 {
		a.Warn(a.Header.Line, "move the header to the very top", "%s reads a header only on the first line, so it takes this one for text", a.Tool.Title)
	}
}

// HeaderIsYAML reports whether a strict reader would take the header.
func (a *Audit) HeaderIsYAML() bool {
	var fields map[string]any
	block, _, _ := strings.Cut(strings.TrimPrefix(a.File.Text, "---"), "\n---")
	return a.Header.Line == 1 && yaml.Unmarshal([]byte(block), &fields) == nil
}

// ExactKeys reports keys that are spelt otherwise than the tool wants.
func (a *Audit) ExactKeys(keys ...string) {
	for _, key := range keys {
		field := a.Header.Get(key)
		if !field.IsEmpty() && field.Key != key {
			a.Warn(field.Line, "write "+key, "%s does not know the key %q", a.Tool.Title, field.Key)
		}
	}
}

// ForeignScope returns another tool's key that would narrow a rule whose own tool's keys say nothing.
func (d *Doc) ForeignScope() (field header.Field, found bool) {
	hasOwnPatterns := !d.Place.NoHeader && len(d.Header.Get(d.Tool.GlobKeys...).Patterns()) > 0
	if hasOwnPatterns || len(d.Scope.Patterns) > 0 || d.AgentMode != "" || d.Header.Get("alwaysApply").IsTrue() {
		return header.Field{}, false
	}
	field = d.Header.Get("globs", "applyTo", "paths", "fileMatchPattern")
	return field, !lists.All(field.Patterns(), func(p header.Line) bool { return glob.IsEverything(p.Text) })
}

func (a *Audit) foreignScope() {
	field, found := a.ForeignScope()
	if !found {
		return
	}
	remedy := "move the rule to a format with scopes, or set its globs in .dsh/dshrules.yaml"
	if len(a.Tool.GlobKeys) > 0 && !a.Place.NoHeader {
		remedy = "write " + a.Tool.GlobKeys[0]
	}
	a.Warn(field.Line, remedy, "%s ignores %s here, so these patterns do not scope the rule", a.Tool.Title, field.Key)
}

// KnownKeyword reports a mode that the tool does not know, and a glob mode with no pattern.
func (a *Audit) KnownKeyword(severity finding.Severity, key string, modes map[string]rule.Mode) {
	field := a.Header.Get(key)
	mode, known := modes[strings.Trim(field.Bare(), `"'`)]
	switch {
	case !field.IsEmpty() && !known:
		a.Report(severity, field.Line, "write one of "+strings.Join(slices.Sorted(maps.Keys(modes)), ", "), "%s does not know %s: %s", a.Tool.Title, key, field.Value)
	case mode == rule.Glob && len(a.Scope.Patterns) == 0 && a.Scope.Mode.IsOnDemand():
		a.Report(severity, field.Line, "add "+a.Tool.GlobKeys[0], "%s: %s has no pattern to match", key, field.Value)
	}
}

// PlainGlobs reports the first pattern that an engine without gitignore's
// conveniences misreads. deadPrefixes are the starts that never match there.
func (a *Audit) PlainGlobs(deadPrefixes ...string) {
	for _, p := range a.Scope.Patterns {
		prefix, isDead := lists.Find(deadPrefixes, func(prefix string) bool { return strings.HasPrefix(p.Text, prefix) })
		switch {
		case isDead:
			a.Warn(p.Line, "remove the leading "+prefix, "in %s, %q never matches", a.Tool.Title, p.Text)
		case strings.HasPrefix(p.Text, "!"):
			a.Warn(p.Line, "list only the patterns that the rule is for", "in %s, %q excludes nothing", a.Tool.Title, p.Text)
		case strings.HasSuffix(p.Text, "/"):
			a.Warn(p.Line, "write "+p.Text+"**", "in %s, %q matches nothing inside the folder", a.Tool.Title, p.Text)
		case gluedStars().MatchString(p.Text):
			a.Warn(p.Line, "write "+gluedStars().ReplaceAllString(p.Text, "/**/*$1"), "in %s, %q does not go into subfolders", a.Tool.Title, p.Text)
		default:
			continue
		}
		return
	}
}

var gluedStars = lazy.Regexp(`/\*\*([^/*])`)

// FirstPattern reports the first pattern that a test picks. The format takes the tool and the pattern.
func (a *Audit) FirstPattern(severity finding.Severity, picks func(Pattern) bool, remedy, format string) {
	if p, ok := lists.Find(a.Scope.Patterns, picks); ok {
		a.Report(severity, p.Line, remedy, format, a.Tool.Title, p.Text)
	}
}

// ShallowGlobs is for the tools that give a pattern with no slash one folder.
func (a *Audit) ShallowGlobs(severity finding.Severity) {
	a.FirstPattern(severity, func(p Pattern) bool {
		return strings.HasPrefix(p.Text, "*") && !strings.Contains(p.Text, "/") && p.Text != "**"
	}, "start it with **/ if it is for every folder", "%s matches %q in the root folder only")
}

// BareRoutes is for the tools whose globs take the bracket of a name such as "[id]" for syntax.
func (a *Audit) BareRoutes(bracket string) {
	a.FirstPattern(finding.Warning, func(p Pattern) bool {
		return len(p.Globs) > 0 && strings.Contains(p.Text, bracket) && !strings.Contains(p.Text, `\`) &&
			strings.Contains(strings.TrimPrefix(p.Globs[0], glob.Escape(a.Base)), `\`+bracket)
	}, `put "\" before each bracket`, "%s does not take the brackets in %q for part of a name")
}

// HiddenBy reports an older file that the tool passes over once one of the newer places is used.
func (a *Audit) HiddenBy(severity finding.Severity, places ...string) {
	for _, place := range places {
		newer := path.Join(a.Base, place)
		for _, other := range a.neighbours {
			// A copy of the file that hides it loses nothing.
			if paths.Within(other.Path, newer) && strings.TrimSpace(other.File.Text) != strings.TrimSpace(a.File.Text) {
				a.Report(severity, 1, "move its text there", "%s ignores this file, because %s exists", a.Tool.Title, place)
				return
			}
		}
	}
}
