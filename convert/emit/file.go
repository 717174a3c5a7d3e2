// Package emit turns rules into bytes: rule files, skills and the manifest.
package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"dshrules/convert/dsh"
	"dshrules/convert/markdown"
	"dshrules/convert/rule"
)

// Path returns where a rule's file goes. A loader would make anything in the
// rules folder always-on, so requested and manual rules are skills.
func Path(r rule.Rule) string {
	if r.Mode.IsOnDemand() {
		return dsh.SkillsDir + "/" + r.ID + "/SKILL.md"
	}
	return dsh.RulesDir + "/" + r.ID + ".md"
}

// Plain returns a rule's file without a mark: the user's own.
func Plain(r rule.Rule) string {
	header, body := headerOf(r), bodyOf(r)
	if header == "" && !strings.HasPrefix(strings.TrimSpace(body), "---") {
		return body
	}
	return "---\n" + header + "---\n\n" + body
}

// Generated returns a rule's file with its mark.
func Generated(r rule.Rule) string {
	rest := afterMark(r)
	return throughMark(r, r.Seal(), lettersHash(rest)) + rest
}

// GeneratedSize returns the length of Generated, without the work of its hashes.
func GeneratedSize(r rule.Rule) int { return len(throughMark(r, "", "")) + len(afterMark(r)) }

// throughMark pads an empty hash to its width.
func throughMark(r rule.Rule, seal, letters string) string {
	return "---\n" + Mark{Version: MarkVersion, Source: r.Sources[0], Rule: seal, Text: letters}.String() + "\n"
}

func afterMark(r rule.Rule) string { return headerOf(r) + "---\n\n" + bodyOf(r) }

func headerOf(r rule.Rule) string {
	var h strings.Builder
	if r.Mode.IsOnDemand() {
		fmt.Fprintf(&h, "name: %s\ndescription: %s\n", quote(r.ID), quote(cmp.Or(r.Description, fallbackDescription(r))))
	} else if r.Description != "" {
		fmt.Fprintf(&h, "description: %s\n", quote(r.Description))
	}
	switch r.Mode {
	case rule.Manual:
		h.WriteString("disable-model-invocation: true\n")
	case rule.Glob:
		h.WriteString("paths:\n")
		for _, glob := range r.Globs {
			fmt.Fprintf(&h, "  - %s\n", quote(glob))
		}
		for _, glob := range r.Exclude {
			fmt.Fprintf(&h, "  - %s\n", quote("!"+glob))
		}
	}
	return h.String()
}

// fallbackDescription serves DSH, which drops a skill that has none.
func fallbackDescription(r rule.Rule) string {
	first, _, _ := strings.Cut(strings.TrimSpace(markdown.WithoutComments(r.Body)), "\n")
	if title := strings.TrimLeft(first, "#"); title != first && strings.TrimSpace(title) != "" {
		return strings.TrimSpace(title)
	}
	return "The rule " + strings.ReplaceAll(r.ID, "-", " ")
}

const scopeOpening = "This rule applies only to files that match "

// bodyOf states a scope in words too, for loaders that ignore headers.
func bodyOf(r rule.Rule) string {
	if r.Mode != rule.Glob {
		return r.Body + "\n"
	}
	sentence := scopeOpening + codeSpans(r.Globs)
	if len(r.Exclude) > 0 {
		sentence += ", except " + codeSpans(r.Exclude)
	}
	return sentence + ".\n\n" + r.Body + "\n"
}

// WithoutScope takes off the sentence that a scoped rule's file opens with.
func WithoutScope(body string) string {
	if sentence, rest, ok := strings.Cut(body, "`.\n\n"); ok && strings.HasPrefix(sentence, scopeOpening) {
		return rest
	}
	return body
}

func codeSpans(globs []string) string {
	var spans []string
	for i, glob := range globs {
		// "docs" and "docs/**" are one name to a reader.
		if i == 0 || glob != globs[i-1]+"/**" {
			spans = append(spans, markdown.CodeSpan(strings.Map(oneLine, glob)))
		}
	}
	last := len(spans) - 1
	return strings.Join(slices.DeleteFunc([]string{strings.Join(spans[:last], ", "), spans[last]}, func(s string) bool { return s == "" }), " or ")
}

func oneLine(c rune) rune {
	if unicode.IsControl(c) {
		return '?'
	}
	return c
}

// quote writes a YAML string, escaping no more than it must.
func quote(text string) string {
	var q strings.Builder
	q.WriteByte('"')
	for _, c := range text {
		switch {
		case c == '"' || c == '\\':
			q.WriteString(`\` + string(c))
		case unicode.IsControl(c) || c == '\u2028' || c == '\u2029' || c == '\ufeff' || c == '\ufffe' || c == '\uffff':
			fmt.Fprintf(&q, `\u%04x`, c)
		default:
			q.WriteRune(c)
		}
	}
	return q.String() + `"`
}
