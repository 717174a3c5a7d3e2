package gitscan

import (
	"strconv"
	"strings"
)

// attributesLine is one line of an attributes file. It has a pattern, or defines a macro.
type attributesLine struct {
	pattern    string
	macro      string
	attributes []attribute
}

// attribute is "name=value", a bare "name", or one that is taken away: "-name" or "!name".
type attribute struct {
	name   string
	value  string
	isBare bool
}

const (
	attributeBlanks         = " \t\r\n"
	maxAttributesLineLength = 2047
)

// parseAttributesFile leaves out comments, and the lines that git refuses.
func parseAttributesFile(content string) []attributesLine {
	var lines []attributesLine
	for text := range strings.Lines(strings.TrimPrefix(content, byteOrderMark)) {
		if line, ok := parseAttributesLine(strings.TrimRight(text, "\r\n")); ok {
			lines = append(lines, line)
		}
	}
	return lines
}

// parseAttributesLine fails, as git does, for a line that is too long, has a
// negated pattern, or has a single attribute with a bad name.
func parseAttributesLine(text string) (attributesLine, bool) {
	if len(text) > maxAttributesLineLength {
		return attributesLine{}, false
	}
	text = strings.TrimLeft(text, attributeBlanks)
	pattern, rest := cutPattern(text)
	if pattern == "" || strings.HasPrefix(text, "#") || strings.HasPrefix(pattern, "!") {
		return attributesLine{}, false
	}
	line := attributesLine{pattern: pattern}
	macro, ok := strings.CutPrefix(pattern, "[attr]")
	if ok && macro != "" {
		line = attributesLine{macro: macro}
	}
	for word := range strings.FieldsFuncSeq(rest, func(c rune) bool { return strings.ContainsRune(attributeBlanks, c) }) {
		a := parseAttribute(word)
		if !isAttributeName(a.name) {
			return attributesLine{}, false
		}
		line.attributes = append(line.attributes, a)
	}
	return line, true
}

// cutPattern splits off a line's first word, which may be quoted as in C.
func cutPattern(text string) (pattern, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && strings.HasPrefix(quoted, `"`) {
		pattern, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
		return pattern, text[len(quoted):]
	}
	end := strings.IndexAny(text, attributeBlanks)
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

func parseAttribute(word string) attribute {
	name, value, hasValue := strings.Cut(word, "=")
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "!") {
		return attribute{name: name[1:]}
	}
	return attribute{name: name, value: value, isBare: !hasValue}
}

func isAttributeName(name string) bool {
	const allowed = "-._0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name != "" && name[0] != '-' && strings.Trim(name, allowed) == ""
}
