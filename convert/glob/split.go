package glob

import "strings"

// Split cuts a list of patterns as people type one: at commas outside braces,
// at bars and semicolons, and at spaces between wildcards. It takes off quotes.
func Split(list string) []string {
	if strings.Contains(list, `"`) {
		list = strings.ReplaceAll(list, `\\`, `\`)
	}
	var patterns []string
	for _, part := range splitOutside(wideSeparators.Replace(list), ",|;\n") {
		for _, word := range splitAtSpaces(part) {
			word = strings.TrimSpace(strings.Trim(word, "\"'`“”‘’"))
			if word != "" {
				patterns = append(patterns, word)
			}
		}
	}
	return patterns
}

var wideSeparators = strings.NewReplacer("，", ",", "、", ",", "；", ",")

// splitAtSpaces cuts "*.c *.h" in two, and leaves "My Docs/*" whole.
func splitAtSpaces(text string) []string {
	words := splitOutside(text, " ")
	for _, word := range words {
		if word != "" && !strings.Contains(word, "*") {
			return []string{text}
		}
	}
	return words
}

// splitOutside cuts at any of the separators outside brackets, and trims each part.
func splitOutside(text, separators string) []string {
	var parts []string
	depth, start := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '{' || c == '(':
			depth++
		case (c == '}' || c == ')') && depth > 0:
			depth--
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}
