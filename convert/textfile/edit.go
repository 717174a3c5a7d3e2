package textfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Edit replaces one span of a file's Text.
type Edit struct {
	Span
	New string
}

// RawEdits says the same edits in terms of the file's Raw bytes: each span is
// one of Raw, and each new text has the file's encoding and line ends. It
// sorts them, and leaves out one that overlaps an earlier one.
func (f File) RawEdits(edits []Edit) []Edit {
	form := formOf(f.Raw)
	cursor := rawCursor{file: f, form: form, raw: len(form.mark)}
	var raw []Edit
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) }) {
		if edit.Start < cursor.text {
			continue
		}
		start := cursor.advanceTo(edit.Start)
		end := cursor.advanceTo(edit.End)
		raw = append(raw, Edit{Span{start, end}, form.encode(strings.ReplaceAll(edit.New, "\n", form.lineEnd))})
	}
	return raw
}

// Apply returns the file's bytes after some edits. Every other byte stays as it is.
func (f File) Apply(edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range f.RawEdits(edits) {
		out.WriteString(f.Raw[done:edit.Start])
		out.WriteString(edit.New)
		done = edit.End
	}
	return out.String() + f.Raw[done:]
}

// form is how a file stores its text.
type form struct {
	mark    string            // its byte order mark
	wide    encoding.Encoding // nil for UTF-8
	lineEnd string
}

func formOf(raw string) form {
	f := form{lineEnd: "\n"}
	switch {
	case strings.HasPrefix(raw, "\xef\xbb\xbf"):
		f.mark = raw[:3]
	case strings.HasPrefix(raw, "\xff\xfe"):
		f.mark, f.wide = raw[:2], unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(raw, "\xfe\xff"):
		f.mark, f.wide = raw[:2], unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if strings.Contains(raw, f.encode("\r\n")) {
		f.lineEnd = "\r\n"
	}
	return f
}

func (f form) encode(text string) string {
	if f.wide == nil {
		return text
	}
	encoded, _ := f.wide.NewEncoder().String(text) // UTF-16 can hold any text
	return encoded
}

// rawCursor walks Text and Raw side by side.
type rawCursor struct {
	file      File
	form      form
	text, raw int
}

// advanceTo moves on to an offset in Text, and returns the offset of the same place in Raw.
func (c *rawCursor) advanceTo(offset int) int {
	windowsLineEnd := c.form.encode("\r\n")
	for c.text < offset {
		char, size := utf8.DecodeRuneInString(c.file.Text[c.text:])
		c.text += size
		switch {
		case char == '\n' && strings.HasPrefix(c.file.Raw[c.raw:], windowsLineEnd):
			c.raw += len(windowsLineEnd)
		case c.form.wide != nil:
			c.raw += 2 * utf16.RuneLen(char)
		default:
			c.raw += size
		}
	}
	return min(c.raw, len(c.file.Raw))
}
