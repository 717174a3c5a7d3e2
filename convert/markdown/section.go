package markdown

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"dshrules/convert/textfile"
)

// Section is a heading and its own text, up to the next heading of any level.
type Section struct {
	Level       int    // from 1; 0 for what stands before the first heading
	Heading     string // as typed, on one line
	HeadingHash Hash   // of the heading's words, whatever its level
	Start       int    // of the heading's line

	Text     textfile.Span // what is under the heading
	TextHash Hash          // comments do not count, nor a ruler at its end
	IsEmpty  bool          // it has nothing that counts
}

// Sections cuts a text at its headings. The first section, which may be empty,
// is what stands before any heading. A heading in a list, a quote or code cuts nothing.
func Sections(text string) []Section { return SectionsNear(text, func(string) bool { return true }) }

// SectionsNear is Sections for the parts of a text that matter. Of the others it may read only the heading, and hash the rest as it is typed.
func SectionsNear(text string, matters func(part string) bool) []Section {
	var all []Section
	for _, chunk := range independentChunks(text) {
		var sections []Section
		part := chunk.In(text)
		if chunk.Start == 0 || matters(part) || !hasOneHeading(part) {
			sections = sectionsOfChunk(part)
		} else {
			sections = slices.Clone(sectionsOfChunk(part[:lineEnd(part, 0)]))
			last := &sections[len(sections)-1]
			last.Text.End, last.TextHash, last.IsEmpty = len(part), sha256.Sum256([]byte(part)), false
		}
		if chunk.Start > 0 {
			sections = sections[1:] // nothing stands before its heading
		}
		for _, s := range sections {
			s.Start, s.Text = s.Start+chunk.Start, s.Text.Moved(chunk.Start)
			all = append(all, s)
		}
	}
	return all
}

func hasOneHeading(chunk string) bool {
	for line := range strings.Lines(chunk[lineEnd(chunk, 0):]) {
		line = strings.TrimLeft(line, " ")
		if line != "" && (isHeadingLine(line) || isUnderline(line)) {
			return false
		}
	}
	return true
}

var sectionsOfChunk = remembered(sectionsOf)

func sectionsOf(text string) []Section {
	c := &canonical{source: []byte(text), out: make([]byte, 0, min(len(text)+len(text)/8, 4096))}
	var sections []Section
	var current Section
	said := 0 // how much of c.out comes before any last rulers
	finish := func(end int) {
		c.out = c.out[:said]
		current.Text.End, current.IsEmpty = end, said == 0
		current.TextHash = c.takeHash()
		sections, said = append(sections, current), 0
	}
	for n := parse(c.source).FirstChild(); n != nil; n = n.NextSibling() {
		heading, isHeading := n.(*ast.Heading)
		if isHeading && heading.Lines().Len() > 0 {
			finish(lineStart(text, heading.Lines().At(0).Start))
			current = c.startSection(text, heading)
			continue
		}
		before := len(c.out)
		c.block(n)
		if n.Kind() != ast.KindThematicBreak && len(c.out) > before {
			said = len(c.out)
		}
	}
	finish(len(text))
	return sections
}

func (c *canonical) startSection(text string, h *ast.Heading) Section {
	first, last := h.Lines().At(0), h.Lines().At(h.Lines().Len()-1)
	s := Section{Level: h.Level, Start: lineStart(text, first.Start), Heading: strings.Join(strings.Fields(WithoutComments(text[first.Start:last.Stop])), " ")}
	s.Text.Start = lineEnd(text, last.Start)
	if !strings.Contains(text[s.Start:first.Start], "#") {
		s.Text.Start = lineEnd(text, s.Text.Start) // past its underline
	}
	c.paragraph('p', h)
	s.HeadingHash = c.takeHash()
	return s
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd returns the offset after the line end that follows an offset.
func lineEnd(text string, at int) int {
	next := strings.IndexByte(text[at:], '\n')
	if next < 0 {
		return len(text)
	}
	return at + next + 1
}
