package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	maxExpansions    = 1024
	maxPatternLength = 4096
)

// ErrGlobLimit fails the whole file, where other bad patterns are passed over.
var ErrGlobLimit = errors.New("past the limit of 1,024 expansions or 4,096 bytes")

// expand replaces braces and extglob groups with their alternatives.
func expand(text string) ([]string, error) {
	if len(text) > maxPatternLength {
		return nil, ErrGlobLimit
	}
	results := []string{""}
	for done := 0; ; {
		g, err := nextGroup(text, done)
		if err != nil {
			return nil, err
		}
		var tails []string
		for _, alternative := range g.alternatives {
			expanded, err := expand(alternative)
			if err != nil {
				return nil, err
			}
			if tails = append(tails, expanded...); len(results)*len(tails) > maxExpansions {
				return nil, ErrGlobLimit
			}
		}
		if tails == nil {
			tails = []string{""}
		}
		var longer []string
		for _, head := range results {
			for _, tail := range tails {
				longer = append(longer, head+text[done:g.start]+tail)
			}
		}
		if results, done = longer, g.end; done == len(text) {
			return results, nil
		}
	}
}

type group struct {
	start, end   int
	alternatives []string
}

// nextGroup finds the first group at or after from, or an empty one at the end.
// "(auth)" and "{{name}}" are names, not groups.
func nextGroup(text string, from int) (group, error) {
	for i := from; i < len(text); i++ {
		c := text[i]
		if c == '\\' {
			i++
		}
		if c != '{' && c != '(' {
			continue
		}
		end := closer(text, i)
		if end < 0 && c == '{' {
			return group{}, errors.New(`a "{" is never closed`)
		}
		if end < 0 {
			continue
		}
		before, g := byte(0), group{start: i, end: end + 1}
		if i > from {
			before = text[i-1]
		}
		if c == '{' {
			if g.alternatives = braceAlternatives(text[i+1 : end]); len(g.alternatives) > 1 || before == '.' {
				return g, nil
			}
			continue
		}
		g.alternatives = splitOutside(text[i+1:end], "|")
		switch {
		case before == '!':
			return group{}, errors.New(`it has more than one "!(...)"`)
		case before == '?' || before == '*' && (i < 2 || text[i-2] != '*'):
			return group{i - 1, g.end, append(g.alternatives, "")}, nil
		case before == '@' || before == '+':
			return group{i - 1, g.end, g.alternatives}, nil
		case len(g.alternatives) > 1:
			return g, nil
		}
	}
	return group{start: len(text), end: len(text)}, nil
}

func braceAlternatives(inner string) []string {
	var first, last int
	if _, err := fmt.Sscanf(inner+"}", "%d..%d}", &first, &last); err != nil || first < 0 || first >= last {
		return splitOutside(inner, ",")
	}
	var numbers []string
	for n := first; n <= last && len(numbers) <= maxExpansions; n++ {
		digits := strconv.Itoa(n)
		if inner[0] == '0' {
			digits = fmt.Sprintf("%0*d", strings.Index(inner, "."), n)
		}
		numbers = append(numbers, digits)
	}
	return numbers
}

// closer returns where the brace or parenthesis at open is closed, or -1.
func closer(text string, open int) int {
	closing, depth := byte(')'), 0
	if text[open] == '{' {
		closing = '}'
	}
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[open]:
			depth++
		case closing:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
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

// SplitPatterns cuts a list of globs as people type one: at commas outside
// braces, and at bars, semicolons or spaces between wildcards. Quotes go.
func SplitPatterns(list string) []string {
	if strings.Contains(list, `"`) {
		list = strings.ReplaceAll(list, `\\`, `\`)
	}
	var patterns []string
	for _, part := range splitOutside(strings.ReplaceAll(list, "，", ","), ",|;\n") {
		words := splitOutside(part, " ")
		for _, word := range words {
			if word != "" && !strings.Contains(word, "*") {
				words = []string{part}
				break
			}
		}
		for _, word := range words {
			if word = strings.TrimSpace(strings.Trim(word, "\"'`“”‘’")); word != "" {
				patterns = append(patterns, word)
			}
		}
	}
	return patterns
}
