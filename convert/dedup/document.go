package dedup

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"dshrules/convert/markdown"
)

// Hash identifies a text whatever its layout.
type Hash [sha256.Size]byte

// Document is a Markdown text, cut at its headings.
type Document struct {
	Hash     Hash
	text     string
	sections []section // the first is what stands before any heading
	// brief is the words of a text short enough to be a pointer, its title aside.
	brief string
}

// section is a heading and its own text, up to the next heading of any level.
type section struct {
	heading          string
	level            int
	start, body, end int
	content          Hash
	// keys hash the headings above it, its own, and its content: without the title
	// and with it, since a text that was pasted into a longer one keeps its title.
	keys    [2]Hash
	empty   bool
	leadsOn bool // its text introduces its subsections
}

const maxBrief = 600

var canonicals = sync.Pool{New: func() any { return &canonical{} }}

// Parse reads a rule's body.
func Parse(text string) *Document {
	c := canonicals.Get().(*canonical)
	defer canonicals.Put(c)
	c.source = append(c.source[:0], text...)
	d := &Document{text: text, sections: []section{{}}}
	isBrief := true
	finish := func(end int) {
		s := &d.sections[len(d.sections)-1]
		c.mark('.')
		s.end, s.empty, s.content = end, len(c.out) == 2, sha256.Sum256(norm.NFC.Bytes(c.out))
		s.leadsOn = leadsOn(c.out[:len(c.out)-2])
		if isBrief = isBrief && len(d.brief)+len(c.out) < maxBrief; isBrief {
			d.brief += " " + readable(c.out)
		}
		c.out = c.out[:0]
	}
	root := markdown.Parse(c.source)
	opening := true
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		heading, isHeading := n.(*ast.Heading)
		before := len(c.out)
		c.block(n)
		if (opening || n == root.LastChild()) && len(c.out) > before && len(c.out)-before < maxBrief && isBanner(readable(c.out[before:])) {
			c.out = c.out[:before]
			continue
		}
		if opening = opening && (isHeading || len(c.out) == 0); isHeading && len(c.out) > before {
			title := norm.NFC.String(readable(c.out[before:]))
			c.out = c.out[:before]
			start := lineStart(text, heading.Lines().At(0).Start)
			finish(start)
			d.sections = append(d.sections, section{heading: title, level: heading.Level, start: start, body: headingEnd(text, heading)})
		}
	}
	finish(len(text))
	if !isBrief || len(d.sections) > 2 || len(d.sections) == 2 && !namesRules(d.sections[1].heading) {
		d.brief = ""
	}
	d.hashSections()
	return d
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

func lineEnd(text string, at int) int {
	if next := strings.IndexByte(text[at:], '\n'); next >= 0 {
		return at + next + 1
	}
	return len(text)
}

func headingEnd(text string, h *ast.Heading) int {
	first, last := h.Lines().At(0), h.Lines().At(h.Lines().Len()-1)
	end := lineEnd(text, last.Start)
	if !strings.Contains(text[lineStart(text, first.Start):first.Start], "#") {
		return lineEnd(text, end) // its underline
	}
	return end
}

// hashSections gives each section its key. The title does not count for the
// sections under it; for its own text it does, unless it only names the file.
func (d *Document) hashSections() {
	titled := d.hasTitle()
	var above []section
	var all []byte
	for i := range d.sections {
		s := &d.sections[i]
		for len(above) > 0 && above[len(above)-1].level >= s.level {
			above = above[:len(above)-1]
		}
		var chain []byte
		for _, parent := range above {
			chain = append(append(chain, parent.heading...), 0)
		}
		isTitle := titled && i == 1
		chain = append(chain, s.heading...)
		untitled := chain
		if underTitle := titled && len(above) > 0 && above[0].start == d.sections[1].start; underTitle {
			untitled = chain[len(above[0].heading)+1:]
		} else if isTitle && isGeneric(s.heading) {
			untitled = nil
		}
		if i > 0 {
			above = append(above, *s)
		}
		s.keys = [2]Hash{sha256.Sum256(slices.Concat(untitled, s.content[:])), sha256.Sum256(slices.Concat(chain, s.content[:]))}
		if len(untitled) > 0 || !s.empty {
			all = append(all, s.keys[0][:]...)
		}
	}
	d.Hash = sha256.Sum256(all)
}

func (d *Document) hasTitle() bool {
	if len(d.sections) < 2 || d.sections[1].level != 1 || qualifies(d.sections[1].heading) {
		return false
	}
	return namesRules(d.sections[1].heading) || !slices.ContainsFunc(d.sections[2:], func(s section) bool { return s.level == 1 })
}

// without returns the text less each section that is covered, and their
// headings. A heading stays as long as anything under it does.
func (d *Document) without(covered func(Hash) bool) (text string, dropped []string) {
	keep := make([]int, len(d.sections)) // where what is kept of each section ends
	keptLevel := -1                      // of the nearest later section that is kept, while it may be a descendant
	for i, s := range slices.Backward(d.sections) {
		holdsKept := keptLevel > s.level
		isParent := i == 0 || i+1 < len(d.sections) && d.sections[i+1].level > s.level
		switch isCovered := s.empty && isParent || covered(s.keys[0]) || covered(s.keys[1]); {
		case !isCovered || holdsKept && (s.empty || s.leadsOn):
			keep[i], keptLevel = s.end, s.level
			continue
		case holdsKept:
			keep[i], keptLevel = s.body, s.level
		default:
			keep[i] = s.start
		}
		if !s.empty || !isParent {
			dropped = append(dropped, s.heading)
		}
	}
	if dropped == nil {
		return d.text, nil
	}
	var kept strings.Builder
	for i, s := range d.sections {
		if kept.WriteString(d.text[s.start:keep[i]]); keep[i] > s.start && keep[i] < s.end {
			kept.WriteByte('\n')
		}
	}
	slices.Reverse(dropped)
	return kept.String(), dropped
}
