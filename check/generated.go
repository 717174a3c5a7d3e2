package check

import (
	"cmp"
	"fmt"
	"strings"

	"dshrules/convert/finding"
	"dshrules/convert/lists"
	"dshrules/convert/source"
	"dshrules/convert/textfile"
)

// atTheirSources moves each finding in a generator's output to the file that it is generated from, where an edit will last.
func atTheirSources(p *Pass, findings []finding.Finding) []finding.Finding {
	if len(findings) == 0 {
		return findings
	}
	generated := p.Generated()
	texts := lists.Index(p.prose(), func(t prose) string { return t.Path })
	isReported := lists.Set(lists.Map(findings, finding.Finding.Identity))
	moved := []finding.Finding{}
	for _, f := range findings {
		generation, isGenerated := generated[f.Path]
		if !isGenerated || f.Code == drift.Code || f.Code == OverBudget.Code {
			moved = append(moved, f)
			continue
		}
		output := f.Path
		f.Fix = nil
		if len(generation.Sources) > 0 {
			f.Path, f.Line = placeIn(generation.Sources, lineOf(texts[output].Text, f.Line))
		}
		// A generator's copies are its purpose, and its source may have the same finding itself.
		if f.Code == duplicate.Code || f.Path != output && isReported[f.Identity()] {
			continue
		}
		isReported[f.Identity()] = true
		f.Key = cmp.Or(f.Key, f.Message)
		f.Message += fmt.Sprintf(" (in %s, which %s writes)", output, generation.Title)
		moved = append(moved, f)
	}
	return moved
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		number--
		if number == 0 {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// placeIn finds a line in some sources. One that none of them has is put at the top of the first.
func placeIn(sources []*source.Doc, line string) (path string, number int) {
	for _, doc := range sources {
		at := strings.Index(doc.File.Text, line)
		if at >= 0 && line != "" {
			return doc.Path, textfile.LineAt(doc.File.Text, at)
		}
	}
	return sources[0].Path, 1
}
