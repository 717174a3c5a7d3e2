package check

import (
	"strings"

	"dshrules/convert"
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

func onlyIn(text, other string, key func(string) string) (lines []string) {
	has := map[string]int{}
	for line := range strings.Lines(other) {
		has[key(line)]++
	}
	for line := range strings.Lines(text) {
		if k := key(line); k != "" {
			if has[k]--; has[k] < 0 {
				lines = append(lines, strings.TrimRight(line, "\n"))
			}
		}
	}
	return lines
}

func showDiff(removed, added []string) string {
	var shown []string
	for i, lines := range [][]string{removed, added} {
		count := min(len(lines), max(maxDiffLines/2, maxDiffLines-len(removed)-len(added)+len(lines)))
		for _, line := range lines[:count] {
			if runes := []rune(line); len(runes) > maxDiffWidth {
				line = string(runes[:maxDiffWidth]) + "…"
			}
			shown = append(shown, "-+"[i:i+1]+line)
		}
	}
	if more := len(removed) + len(added) - len(shown); more > 0 {
		shown = append(shown, "and "+convert.Count(more, "more line"))
	}
	return strings.Join(shown, "\n")
}
