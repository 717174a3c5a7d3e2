package check

import (
	"strings"
	"unicode/utf8"

	"dshrules/convert/words"
)

const (
	maxDiffLines = 8
	maxDiffWidth = 200
)

// shortDiff returns the first lines that only one of two texts has. Comparing
// them as sets keeps it linear, where a real diff is not.
func shortDiff(before, after string) string {
	return showDiff(onlyIn(before, after, strings.TrimSpace), onlyIn(after, before, strings.TrimSpace))
}

// onlyIn returns the lines of a text that the other lacks, or has less often. Lines with one key are the same.
func onlyIn(text, other string, key func(string) string) (lines []string) {
	has := map[string]int{}
	for line := range strings.Lines(other) {
		has[key(line)]++
	}
	for line := range strings.Lines(text) {
		k := key(line)
		has[k]--
		if k != "" && has[k] < 0 {
			lines = append(lines, strings.TrimRight(line, "\n"))
		}
	}
	return lines
}

// showDiff gives each side half the room, and what the other does not need.
func showDiff(removed, added []string) string {
	var shown []string
	for i, lines := range [][]string{removed, added} {
		count := min(len(lines), max(maxDiffLines/2, maxDiffLines-len(removed)-len(added)+len(lines)))
		for _, line := range lines[:count] {
			if utf8.RuneCountInString(line) > maxDiffWidth {
				line = string([]rune(line)[:maxDiffWidth]) + "…"
			}
			shown = append(shown, "-+"[i:i+1]+line)
		}
	}
	more := len(removed) + len(added) - len(shown)
	if more > 0 {
		shown = append(shown, "and "+words.Count(more, "more line"))
	}
	return strings.Join(shown, "\n")
}
