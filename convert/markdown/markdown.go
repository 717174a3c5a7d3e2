// Package markdown parses rule text with goldmark, and tells prose from code.
package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var commonMark = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(denseParagraphs{}, 0)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
})

// Parse returns the tree of a text.
func Parse(source []byte) ast.Node {
	if isTooDense(source) {
		return asCode(source)
	}
	return commonMark().Parse(text.NewReader(source))
}

// Hidden stands for each byte that Prose hides.
const Hidden = '\x00'

// Prose returns the text, at its own length, with code and HTML comments hidden.
func Prose(body string) string {
	if !strings.ContainsAny(body, "`\t<~") && !strings.Contains(body, "    ") {
		return body
	}
	source := []byte(body)
	prose := []byte(body)
	hide := func(start, stop int) {
		for i := start; i < stop; i++ {
			if prose[i] != '\n' {
				prose[i] = Hidden
			}
		}
	}
	_ = ast.Walk(Parse(source), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch {
		case !entering:
		case n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindCodeBlock:
			for i := range n.Lines().Len() {
				hide(n.Lines().At(i).Start, n.Lines().At(i).Stop)
			}
		case n.Kind() == ast.KindText && n.Parent().Kind() == ast.KindCodeSpan:
			hide(n.(*ast.Text).Segment.Start, n.(*ast.Text).Segment.Stop)
		}
		return ast.WalkContinue, nil
	})
	for _, comment := range comments(string(prose)) {
		hide(comment[0], comment[1])
	}
	return string(prose)
}

// comments returns the start and end of each closed HTML comment.
func comments(html string) (spans [][2]int) {
	for at := 0; ; {
		start := strings.Index(html[at:], "<!--")
		if start < 0 {
			return spans
		}
		start += at
		length := strings.Index(html[start+2:], "-->")
		if length < 0 {
			return spans
		}
		at = start + length + len("<!-->")
		spans = append(spans, [2]int{start, at})
	}
}

// WithoutComments removes the HTML comments from a text that has no code.
func WithoutComments(html string) string {
	var kept strings.Builder
	at := 0
	for _, comment := range comments(html) {
		kept.WriteString(html[at:comment[0]])
		at = comment[1]
	}
	if at == 0 {
		return html
	}
	return kept.String() + html[at:]
}

// CodeSpan wraps one line of text in enough backticks to keep it text.
func CodeSpan(line string) string {
	ticks := backticks(line, 1)
	if len(ticks) > 1 {
		line = " " + line + " "
	}
	return ticks + line + ticks
}

// CodeBlock fences a text.
func CodeBlock(language, code string) string {
	ticks := backticks(code, 3)
	return ticks + language + "\n" + strings.TrimRight(code, "\n") + "\n" + ticks
}

func backticks(code string, atLeast int) string {
	run := 0
	for _, c := range []byte(code) {
		if run++; c != '`' {
			run = 0
		}
		atLeast = max(atLeast, run+1)
	}
	return strings.Repeat("`", atLeast)
}
