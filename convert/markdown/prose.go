package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"dshrules/convert/lists"
	"dshrules/convert/textfile"
)

// Hidden stands for each byte that Prose hides. No rule's text has one of its own.
const Hidden = '\x00'

// Prose returns a text, at its own length, with its code and HTML comments hidden.
func Prose(text string) string { return ProseNear(text, func(textfile.Span) bool { return true }) }

// ProseNear is Prose for the parts of a text that matter. In the others, code stays as it is.
func ProseNear(text string, matters func(part textfile.Span) bool) string {
	hasComments := strings.Contains(text, "<!--")
	prose := withoutCode(text, func(part textfile.Span) bool {
		return matters(part) || hasComments && (strings.Contains(part.In(text), "<!--") || strings.Contains(part.In(text), "-->"))
	})
	return hide(prose, commentsIn(prose))
}

// Comments finds a text's HTML comments. One that is only shown in code is none.
func Comments(text string) []textfile.Span {
	if !strings.Contains(text, "<!--") {
		return nil
	}
	return commentsIn(withoutCode(text, func(textfile.Span) bool { return true }))
}

func withoutCode(text string, matters func(part textfile.Span) bool) string {
	var spans []textfile.Span
	for _, chunk := range lists.Filter(independentChunks(text), matters) {
		for _, line := range codeOfChunk(chunk.In(text)) {
			spans = append(spans, line.Moved(chunk.Start))
		}
	}
	return hide(text, spans)
}

var codeOfChunk = remembered(func(chunk string) (lines []textfile.Span) {
	if !strings.ContainsAny(chunk, "`\t~") && !strings.Contains(chunk, "    ") {
		return nil
	}
	for _, code := range CodeIn(chunk) {
		lines = append(lines, code.Lines...)
	}
	return lines
})

// Code is one code span or code block.
type Code struct {
	Lines    []textfile.Span // its text, without the backticks or the indent
	IsBlock  bool
	Language string // of a fenced block
}

// CodeIn lists a text's code, in order.
func CodeIn(text string) []Code {
	source := []byte(text)
	var found []Code
	_ = ast.Walk(parse(source), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.FencedCodeBlock:
			found = append(found, Code{Lines: linesOf(n), IsBlock: true, Language: string(n.Language(source))})
		case *ast.CodeBlock:
			found = append(found, Code{Lines: linesOf(n), IsBlock: true})
		case *ast.CodeSpan:
			found = append(found, Code{Lines: partsOf(n)})
		}
		return ast.WalkContinue, nil
	})
	return found
}

func linesOf(block ast.Node) []textfile.Span {
	spans := make([]textfile.Span, block.Lines().Len())
	for i := range spans {
		line := block.Lines().At(i)
		spans[i] = textfile.Span{Start: line.Start, End: line.Stop}
	}
	return spans
}

func partsOf(code *ast.CodeSpan) []textfile.Span {
	var spans []textfile.Span
	for part := code.FirstChild(); part != nil; part = part.NextSibling() {
		segment := part.(*ast.Text).Segment
		spans = append(spans, textfile.Span{Start: segment.Start, End: segment.Stop})
	}
	return spans
}

// hide puts Hidden for each byte of some spans. Line ends stay, so that lines can still be counted.
func hide(text string, spans []textfile.Span) string {
	if len(spans) == 0 {
		return text
	}
	out := []byte(text)
	for _, span := range spans {
		for i := span.Start; i < span.End; i++ {
			if out[i] != '\n' {
				out[i] = Hidden
			}
		}
	}
	return string(out)
}

// commentsIn finds each closed HTML comment, with no regard for code.
func commentsIn(text string) []textfile.Span {
	var spans []textfile.Span
	for at := 0; ; {
		start := strings.Index(text[at:], "<!--")
		if start < 0 {
			return spans
		}
		start += at
		// The two may share their dashes, as in "<!-->".
		length := strings.Index(text[start+len("<!"):], "-->")
		if length < 0 {
			return spans
		}
		at = start + len("<!") + length + len("-->")
		spans = append(spans, textfile.Span{Start: start, End: at})
	}
}

// WithoutComments removes all that looks like an HTML comment, in code too.
func WithoutComments(text string) string {
	var kept []string
	at := 0
	for _, comment := range commentsIn(text) {
		kept = append(kept, text[at:comment.Start])
		at = comment.End
	}
	return strings.Join(append(kept, text[at:]), "")
}
