// Package header reads the front matter of a rule file. A third of real
// headers are not valid YAML, so they are read line by line.
package header

import (
	"slices"
	"strings"

	"dshrules/convert/textfile"
)

// Header is a file's front matter. The zero value is a file that has none.
type Header struct {
	Line   int // of the opening ruler
	Fields []Field
	// Spans are the parts of the file's text that are not its body, in order.
	Spans []textfile.Span
}

// Exists reports whether the file has a header.
func (h Header) Exists() bool { return h.Line > 0 }

// Get finds the first of the keys that has a value, or else the first that is
// there. Letter case, underscores and hyphens do not count. Of a repeated key, the last wins.
func (h Header) Get(keys ...string) Field {
	var empty Field
	for _, key := range keys {
		field := h.last(key)
		if !field.IsEmpty() {
			return field
		}
		if !empty.Exists() {
			empty = field
		}
	}
	return empty
}

func (h Header) last(key string) Field {
	for _, f := range slices.Backward(h.Fields) {
		if f.Is(key) {
			return f
		}
	}
	return Field{}
}

// Body returns a text without this, its header.
func (h Header) Body(text string) string {
	var parts []string
	done := 0
	for _, span := range h.Spans {
		if span.Start > done {
			parts = append(parts, text[done:span.Start])
		}
		done = span.End
	}
	return strings.Join(append(parts, text[done:]), "")
}

// Plain reduces a key or a keyword to its lower-case letters, so that "always_on" is "AlwaysOn".
func Plain(word string) string {
	return strings.Map(func(c rune) rune {
		if c == '_' || c == '-' || c == ' ' {
			return -1
		}
		return c
	}, strings.ToLower(word))
}

// ruleKeys mark a block as a rule's header even in a format that has none.
var ruleKeys = []string{
	"description", "globs", "alwaysApply", "trigger", "applyTo", "paths", "inclusion", "fileMatchPattern",
}

func isRuleKey(key string) bool {
	return slices.ContainsFunc(ruleKeys, func(known string) bool { return strings.EqualFold(known, key) })
}
