package header

import (
	"strings"
	"testing"
)

// A header ends at a "---", and its fields know their lines.
func FuzzHeader(f *testing.F) {
	for _, seed := range []string{
		"---\nglobs: *.ts\n---\nText", "\n--- \ndescription: >-\n  a\n  ---\n---\n---\nglobs: [\"a\",\n \"b\"]\n---\n", "---\nProse\n---\n",
		"<!-- x -->\n---\npaths:\n- 'a'\n---", "---\n---", "---\na: b", "---\nglobs:\n  [a]\ndescription: \"\\x\" # c\n---\n",
	} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, expected bool) {
		h, err := Read(text, expected)
		offset := len(text) - len(h.Body(text))
		if (h.Line > 0) != (offset > 0) || err != nil && offset > 0 || offset > 0 && !strings.HasSuffix(strings.TrimSpace(text[:offset]), "---") {
			t.Fatalf("header %+v ends at %d, %v", h, offset, err)
		}
		lines := strings.Split(text, "\n")
		for _, field := range h.Fields {
			_, _, _ = field.Patterns(), field.Items(), field.Sentence()
			if !strings.Contains(lines[field.Line-1], field.Key) || !strings.HasPrefix(field.Span.In(text), lines[field.Line-1]) {
				t.Fatalf("%+v is not on its line", field)
			}
		}
	})
}
