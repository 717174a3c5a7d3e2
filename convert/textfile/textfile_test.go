package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAnEditChangesOnlyItsOwnBytes(t *testing.T) {
	inUTF16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"plain":   func(text string) string { return text },
		"Windows": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16":  inUTF16(unicode.LittleEndian), "big-endian": inUTF16(unicode.BigEndian),
	} {
		file, err := Decode("a", save("😀 中\nold\nline  \nlast"))
		at := strings.Index(file.Text, "old")
		edits := []Edit{{Span{len(file.Text) - 1, len(file.Text)}, "T"}, {Span{at, at + len("old\nline")}, "新\nrow"}, {Span{at + 1, at + 2}, "overlaps"}}
		if got := file.Apply(edits); err != nil || got != save("😀 中\n新\nrow  \nlasT") {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWhatIsNotTextNamesItsLine(t *testing.T) {
	for raw, line := range map[string]int{"a\r\nb\xff": 2, "a\x00": 1} {
		if _, err := Decode("a", raw); err == nil || AsProblem(err).Line != line {
			t.Errorf("%q: %v", raw, err)
		}
	}
}
