package source

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dshrules/convert/rule"
)

// Field is one key of a header, with its value as typed.
type Field struct {
	Key   string
	Value string // the rest of the key's line
	Line  int    // 0 where the key is absent
	More  []Line

	indent int
}

// Line is a line that continues a field.
type Line struct {
	Text     string
	Number   int
	Indented bool
}

func (f Field) isEmpty() bool {
	return len(f.More) == 0 && slices.Contains([]string{"", `""`, "''", "null", "~"}, withoutComment(f.Value))
}

func (f Field) isBlockScalar() bool {
	return f.Value != "" && strings.ContainsRune("|>", rune(f.Value[0])) && strings.Trim(withoutComment(f.Value)[1:], "+-123456789") == ""
}

func (f Field) isBlockList() bool {
	return withoutComment(f.Value) == "" && len(f.More) > 0 && strings.HasPrefix(f.More[0].Text, "-")
}

// isFlowList tells `["a", "b"]` from a glob such as "[id]/**".
func (f Field) isFlowList() bool {
	all := strings.TrimSpace(strings.Join(f.lines(), " "))
	if !strings.HasPrefix(all, "[") {
		return false
	}
	inner := strings.TrimSpace(all[1:])
	return inner == "" || strings.ContainsRune(`"'`, rune(inner[0])) ||
		strings.HasSuffix(all, "]") && strings.Index(inner, "]") >= strings.Index(inner, "[")
}

// continuesWith reports whether an unindented line still belongs to the value.
func (f Field) continuesWith(line string) bool {
	return strings.EqualFold(f.Key, "description") || f.Value == "" && strings.Contains(line, "*") ||
		strings.HasSuffix(f.Value, ",") || strings.HasPrefix(f.Value, "[") && !strings.HasSuffix(f.Value, "]")
}

func (f Field) lines() []string {
	lines := []string{withoutComment(f.Value)}
	for _, more := range f.More {
		lines = append(lines, withoutComment(more.Text))
	}
	return lines
}

func withoutComment(value string) string {
	value, _, _ = strings.Cut(" "+value, " #")
	value, _, _ = strings.Cut(value, "\t#")
	return strings.TrimSpace(value)
}

// word returns a keyword such as "always_on" in its plain form.
func (f Field) word() string {
	return plain(strings.Trim(strings.Join(f.lines(), ""), "\"'“”‘’"))
}

func (f Field) isTrue() bool  { return slices.Contains([]string{"true", "yes", "on", "1"}, f.word()) }
func (f Field) isFalse() bool { return slices.Contains([]string{"false", "no", "off", "0"}, f.word()) }

// sentence returns a value as prose on one line. A "#" in it is text, as in "C#".
func (f Field) sentence() string {
	if f.isEmpty() && !strings.HasPrefix(f.Value, "#") {
		return ""
	}
	var parts []string
	if !f.isBlockScalar() {
		parts = append(parts, f.Value)
	}
	for _, more := range f.More {
		parts = append(parts, more.Text)
	}
	text := strings.TrimSpace(strings.Join(parts, " "))
	var unquoted string
	if text != "" && strings.ContainsRune(`"'`, rune(text[0])) && !f.isBlockScalar() {
		last := strings.LastIndexByte(text, text[0])
		if last > 0 && withoutComment(text[last+1:]) == "" {
			if yaml.Unmarshal([]byte(text[:last+1]), &unquoted) != nil {
				unquoted = text[1:last]
			}
			text = unquoted
		}
	}
	return strings.Join(strings.Fields(text), " ")
}

// patterns returns each glob of a value, with its line.
func (f Field) patterns() (patterns []Line) {
	if f.isEmpty() {
		return nil
	}
	lines, isFlow, isList := f.lines(), f.isFlowList(), f.isBlockList()
	if f.isBlockScalar() {
		lines[0] = ""
	}
	if isFlow {
		first := slices.IndexFunc(lines, func(line string) bool { return line != "" })
		lines[first] = lines[first][1:]
		lines[len(lines)-1] = strings.TrimSuffix(lines[len(lines)-1], "]")
	}
	for i, line := range lines {
		number := f.Line
		if i > 0 {
			number = f.More[i-1].Number
		}
		if isList {
			line = strings.TrimPrefix(line, "-")
		}
		for _, text := range rule.SplitPatterns(line) {
			patterns = append(patterns, Line{Text: text, Number: number})
		}
	}
	return patterns
}

// exactPatterns is patterns, but takes each item of a list whole, as the loader plugin does.
func (f Field) exactPatterns() (patterns []Line) {
	if !f.isBlockList() {
		return f.patterns()
	}
	for _, item := range f.More {
		text := Field{Value: strings.TrimSpace(strings.TrimPrefix(item.Text, "-"))}
		if !strings.HasPrefix(text.Value, `"`) {
			text.Value = withoutComment(text.Value)
		}
		if glob := text.sentence(); glob != "" {
			patterns = append(patterns, Line{Text: glob, Number: item.Number})
		}
	}
	return patterns
}
