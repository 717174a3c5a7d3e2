package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dshrules/convert/header"
	"dshrules/convert/lists"
	"dshrules/convert/rule"
	"dshrules/convert/textfile"
)

// This file has the audits of a header's place, keys and values.

// flawedHeader reports a header that only dshrules takes for one.
func (a *Audit) flawedHeader() {
	a.Warn(a.Header.Line, `put it at the very top, between two lines of "---"`, "the header %s, so %s takes it for text", a.Header.Flaw, a.Tool.Title)
	if !a.HasHeader() || a.Header.Flaw == header.Garbled {
		return
	}
	lines := []string{"---"}
	for _, field := range a.Header.Fields {
		if a.Header.Get(field.Key).Span == field.Span {
			lines = append(lines, field.Lines())
		}
	}
	mended := strings.Join(append(lines, "---", ""), "\n")
	// What is cut may hold a comment, which must not be lost.
	var edits []textfile.Edit
	for _, span := range a.Header.Spans {
		cut := span.In(a.File.Text)
		if strings.Contains(cut, "<!--") || a.hasCommentLine(span) {
			return
		}
		if span.End > span.Start && strings.HasPrefix(a.File.Text[span.End:], "\n") && a.File.Text[span.End-1] != '\n' {
			span.End++
		}
		edits = append(edits, textfile.Edit{Span: span})
	}
	a.Fix(append([]textfile.Edit{{New: mended}}, edits...)...)
}

// hasCommentLine reports whether a part of the header has a line that starts with "#", and is no field that a formatter has made a heading of.
func (a *Audit) hasCommentLine(span textfile.Span) bool {
	number := textfile.LineAt(a.File.Text, span.Start)
	for line := range strings.Lines(span.In(a.File.Text)) {
		isField := func(f header.Field) bool { return f.Line == number }
		if strings.HasPrefix(strings.TrimSpace(line), "#") && !slices.ContainsFunc(a.Header.Fields, isField) {
			return true
		}
		number++
	}
	return false
}

// HeaderOnFirstLine reports a header that has something above it.
func (a *Audit) HeaderOnFirstLine() {
	if a.Header.Line <= 1 || !a.HasHeader() {
		return
	}
	a.Warn(a.Header.Line, "move the header to the very top", "%s reads a header only on the first line, so it takes this one for text", cmp.Or(a.Tool.Globs.Engine, a.Tool.Title))
	above := textfile.Span{End: strings.Index(a.File.Text, "---")}
	if strings.TrimSpace(above.In(a.File.Text)) == "" {
		a.Fix(textfile.Edit{Span: above})
	}
}

// misspeltKeys reports the keys that are spelt otherwise than the tool wants.
func (a *Audit) misspeltKeys() {
	for _, key := range append(a.headerFormat().ModeKeys(), "description") {
		field := a.Header.Get(key)
		typed := field.Span.In(a.File.Text)
		if strings.HasPrefix(typed, field.Key+"：") {
			colon := textfile.Span{Start: field.Span.Start + len(field.Key), End: field.Span.End - len(strings.TrimLeft(typed[len(field.Key+"："):], " "))}
			a.Warn(field.Line, `write ": "`, "%s takes only an ASCII colon after %s", a.Tool.Title, field.Key)
			a.Fix(textfile.Edit{Span: colon, New: ": "})
		}
		if field.IsEmpty() || field.Key == key {
			continue
		}
		a.Warn(field.Line, "write "+key, "%s does not know the key %q", a.Tool.Title, field.Key)
		start := field.Span.Start + strings.Index(field.Span.In(a.File.Text), field.Key)
		a.Fix(textfile.Edit{Span: textfile.Span{Start: start, End: start + len(field.Key)}, New: key})
	}
}

// unknownMode reports a mode that the tool does not know, and a glob mode with no pattern.
func (a *Audit) unknownMode() {
	format := a.headerFormat()
	for _, key := range []string{"alwaysApply", "enabled", "invokable"} {
		field := a.Header.Get(key)
		if slices.Contains(format.Keys, key) && !field.IsEmpty() && !field.IsTrue() && !field.IsFalse() {
			a.Warn(field.Line, "write true or false", "%s: %s is neither true nor false, so in DSH this is %s", key, field.Value, a.Scope.Mode.Noun())
		}
	}
	keyword := format.Keyword
	field := a.Header.Get(keyword.Key)
	if field.IsEmpty() {
		return
	}
	typed := strings.Trim(field.Bare(), `"'`)
	mode, isEvident := modeNamed(field, keyword.Modes, keyword.Also, keyword.Unknown)
	switch {
	case keyword.IsPartlyKnown && !isEvident:
		a.Warn(field.Line, "set its mode under overrides in .dsh/dshrules.yaml", "dshrules does not know %s: %s; in DSH, this is %s", keyword.Key, field.Value, a.Scope.Mode.Noun())
	case keyword.Modes[typed] == "" && keyword.Also[typed] == "":
		valid := slices.Sorted(maps.Keys(keyword.Modes))
		a.Warn(field.Line, "write one of "+strings.Join(valid, ", "), "%s does not know %s: %s; in DSH, this is %s", a.Tool.Title, keyword.Key, field.Value, a.Scope.Mode.Noun())
		right, ok := lists.Find(valid, func(word string) bool { return keyword.Modes[word] == mode })
		if ok && isEvident {
			a.FixValue(field, right)
		}
	case mode == rule.Glob && len(a.Scope.Patterns) == 0 && a.Scope.Mode.IsOnDemand():
		a.Warn(field.Line, "add "+format.GlobKeys[0], "%s: %s has no pattern to match", keyword.Key, field.Value)
	}
}

// FixValue gives the last finding the edit that replaces a field's one-line value.
func (a *Audit) FixValue(field header.Field, value string) {
	at := strings.LastIndex(field.Span.In(a.File.Text), field.Value)
	if field.More == nil && field.Bare() != "" && at >= 0 {
		start := field.Span.Start + at
		a.Fix(textfile.Edit{Span: textfile.Span{Start: start, End: start + len(field.Bare())}, New: value})
	}
}
