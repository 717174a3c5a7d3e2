package dedup

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"dshrules/convert/lazy"
	"dshrules/convert/markdown"
)

// canonical writes Markdown in a form where layout does not count: bullet
// style, wrapping, emphasis marks, escapes, comments and rules across the page.
// Control bytes mark the structure; no rule's text has a NUL.
type canonical struct {
	source []byte
	out    []byte
}

func (c *canonical) mark(kind byte) {
	c.out = append(bytes.TrimRight(c.out, " "), 0, kind)
}

func (c *canonical) block(n ast.Node) {
	switch n := n.(type) {
	case *ast.ThematicBreak:
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		c.paragraph(n)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		c.code(n)
	case *ast.HTMLBlock:
		html := string(n.Lines().Value(c.source))
		if n.HasClosure() {
			html += string(n.ClosureLine.Value(c.source))
		}
		if html = markdown.WithoutComments(html); strings.TrimSpace(html) != "" {
			c.mark('p')
			c.words([]byte(html))
		}
	case *ast.LinkReferenceDefinition:
		c.mark('d')
		c.out = append(append(append(c.out, n.Label...), ' '), n.Destination...)
		c.words(n.Title)
	default:
		c.mark('(')
		c.out = append(c.out, n.Kind().String()...)
		if list, ok := n.(*ast.List); ok && list.IsOrdered() {
			c.out = strconv.AppendInt(c.out, int64(list.Start), 10)
		}
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			c.block(child)
		}
		c.mark(')')
	}
}

func (c *canonical) code(n ast.Node) {
	c.mark('c')
	if fenced, ok := n.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
		c.out = append(c.out, fenced.Info.Segment.Value(c.source)...)
	}
	for i := range n.Lines().Len() {
		line := n.Lines().At(i)
		c.out = append(append(c.out, '\n'), bytes.TrimRight(line.Value(c.source), " \t\n")...)
	}
}

var (
	tableRule = lazy.Regexp(`-{2,}`)
	cellEdge  = lazy.Regexp(` ?\| ?`)
	dividers  = lazy.Regexp(`(?:\|:?-+:?)+\|`)
)

func (c *canonical) paragraph(n ast.Node) {
	before := len(c.out)
	c.mark('p')
	start := len(c.out)
	c.inlines(n)
	switch text := c.out[start:]; {
	case len(text) == 0:
		c.out = c.out[:min(before, start-2)]
	case text[0] == '|': // a table, whose padding a formatter changes
		text = dividers().ReplaceAllFunc(cellEdge().ReplaceAll(text, []byte("|")), func(row []byte) []byte {
			return tableRule().ReplaceAll(row, []byte("-"))
		})
		c.out = append(c.out[:start], text...)
	}
}

func (c *canonical) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			c.words(util.UnescapePunctuations(n.Segment.Value(c.source)))
			if n.SoftLineBreak() || n.HardLineBreak() {
				c.space()
			}
		case *ast.CodeSpan:
			c.out = append(c.out, '`')
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				c.out = append(c.out, bytes.ReplaceAll(part.(*ast.Text).Segment.Value(c.source), []byte("\n"), []byte(" "))...)
			}
			c.out = append(c.out, '`')
		case *ast.Link:
			c.link(n, n.Destination, n.Title)
		case *ast.Image:
			c.out = append(c.out, '!')
			c.link(n, n.Destination, n.Title)
		case *ast.AutoLink:
			c.words(n.Label(c.source))
		case *ast.RawHTML:
			c.words([]byte(markdown.WithoutComments(string(n.Segments.Value(c.source)))))
		default:
			c.inlines(n)
		}
	}
}

func (c *canonical) link(n ast.Node, destination, title []byte) {
	c.out = append(c.out, '[')
	c.inlines(n)
	c.out = append(append(c.out, "]("...), bytes.TrimPrefix(destination, []byte("./"))...)
	c.out = append(append(c.out, ')'), title...)
}

const noBreakSpace = "\u00a0"

func (c *canonical) words(text []byte) {
	if bytes.Contains(text, []byte(noBreakSpace)) {
		text = bytes.ReplaceAll(text, []byte(noBreakSpace), []byte(" "))
	}
	for _, b := range text {
		if b == ' ' || b == '\t' || b == '\n' {
			c.space()
		} else {
			c.out = append(c.out, b)
		}
	}
}

func (c *canonical) space() {
	if n := len(c.out); n > 1 && c.out[n-1] != ' ' && c.out[n-2] != 0 {
		c.out = append(c.out, ' ')
	}
}

// readable returns canonical bytes as plain words.
func readable(canon []byte) string {
	var words []string
	for part := range bytes.SplitSeq(canon, []byte{0}) {
		if len(part) > 1 && part[0] != '(' {
			words = append(words, string(part[1:]))
		}
	}
	return strings.Join(words, " ")
}
