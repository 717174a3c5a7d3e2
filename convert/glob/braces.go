package glob

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	maxExpansions    = 1024
	maxPatternLength = 4096
	maxExpandedSize  = 128 << 10
)

// ErrLimit fails the whole file, where other bad patterns are passed over.
var ErrLimit = errors.New("past the limit of 4,096 bytes, 1,024 expansions, or 128 KiB when expanded")

// expandGroups replaces braces and extglob groups with their alternatives:
// "*.{c,h}" gives "*.c" and "*.h".
func expandGroups(text string) ([]string, error) {
	if len(text) > maxPatternLength {
		return nil, ErrLimit
	}
	results := []string{""}
	for done := 0; done < len(text); {
		g, err := nextGroup(text, done)
		if err != nil {
			return nil, err
		}
		var tails []string
		for _, alternative := range g.alternatives {
			expanded, err := expandGroups(alternative)
			if err != nil {
				return nil, err
			}
			tails = append(tails, expanded...)
			if len(results)*len(tails) > maxExpansions {
				return nil, ErrLimit
			}
		}
		var longer []string
		size := 0
		for _, head := range results {
			for _, tail := range tails {
				longer = append(longer, head+text[done:g.start]+tail)
				size += len(head) + g.start - done + len(tail)
			}
			if size > maxExpandedSize {
				return nil, ErrLimit
			}
		}
		results, done = longer, g.end
	}
	return results, nil
}

// group is a part of a pattern that stands for any of its alternatives.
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
		end := closingBracket(text, i)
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
			g.alternatives = braceAlternatives(text[i+1 : end])
			if len(g.alternatives) > 1 || before == '.' { // "*.{ts}" is a list of one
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
	return group{len(text), len(text), []string{""}}, nil
}

// braceAlternatives reads "a,b", or a range of numbers such as "1..3".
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

// closingBracket returns where the brace or parenthesis at open is closed, or -1.
func closingBracket(text string, open int) int {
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
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}
