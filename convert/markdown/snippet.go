package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"dshrules/convert/textfile"
)

// Snippet is a code span, or one line of a fenced block.
type Snippet struct {
	textfile.Span
	// Block counts the fenced blocks from 1. It is 0 for a code span.
	Block    int
	Language string
	// Line is the whole line that it is on. Lead is the last line above that introduces it, such as "For example:".
	Line, Lead, Heading string
	// Comment is the last line above it in its block that starts with "#".
	Comment string
}

// Snippets finds a text's code by its lines alone. That is many times quicker than CodeIn, and
// good enough for a check: it misses indented blocks, and code spans that are wrapped.
func Snippets(text string) []Snippet {
	if !strings.Contains(text, "`") {
		return nil
	}
	var found []Snippet
	var open fence
	var context Snippet
	blocks, start := 0, 0
	for line := range strings.Lines(hide(text, commentsIn(text))) {
		was, trimmed := open, strings.TrimSpace(line)
		open, context.Line = open.after(line), trimmed
		switch {
		case was == "" && open != "":
			blocks++
			context.Comment = ""
			context.Language, _, _ = strings.Cut(strings.ToLower(strings.TrimLeft(trimmed, "`~ ")), " ")
		case was != "" && open != "":
			if strings.HasPrefix(trimmed, "#") {
				context.Comment = trimmed
			}
			inBlock := context
			inBlock.Span, inBlock.Block = textfile.Span{Start: start, End: start + len(strings.TrimRight(line, "\n"))}, blocks
			found = append(found, inBlock)
		case was == "" && trimmed != "":
			found = appendSpans(found, line, start, context)
			context = context.after(line)
		}
		start += len(line)
	}
	return found
}

// after returns the context once a line of prose has passed.
func (s Snippet) after(line string) Snippet {
	isItem := strings.ContainsRune("-*+|0123456789 \t", rune(line[0])) && !strings.HasPrefix(line, "**")
	switch {
	case isHeadingLine(line):
		s.Heading, s.Lead = s.Line, ""
	case !isItem || strings.HasSuffix(strings.TrimRight(s.Line, "*"), ":"):
		s.Lead = s.Line
	}
	return s
}

func appendSpans(found []Snippet, line string, lineStart int, context Snippet) []Snippet {
	context.Language, context.Comment = "", ""
	for at := 0; ; {
		opening := strings.IndexByte(line[at:], '`')
		if opening < 0 {
			return found
		}
		rest := line[at+opening:]
		ticks := rest[:len(rest)-len(strings.TrimLeft(rest, "`"))]
		at += opening + len(ticks)
		length := strings.Index(line[at:], ticks)
		if length < 0 {
			return found
		}
		context.Span = textfile.Span{Start: lineStart + at, End: lineStart + at + length}
		found, at = append(found, context), at+length+len(ticks)
	}
}

// BlockAfter returns the block that follows an HTML comment or, for a comment in running text, the block that it is in.
func BlockAfter(text string, comments []textfile.Span) []textfile.Span {
	blocks := make([]textfile.Span, len(comments))
	next := 0
	followingEnd := 0 // a run of comments shares it
	_ = ast.Walk(parse([]byte(text)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || n.Type() != ast.TypeBlock || n.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		own := spanOf(n)
		for ; next < len(comments) && comments[next].Start < own.End; next++ {
			if own.End > followingEnd {
				followingEnd = endOfFirstText(n, text)
			}
			blocks[next] = textfile.Span{Start: own.Start, End: max(own.End, followingEnd)}
		}
		return ast.WalkSkipChildren, nil
	})
	return blocks
}

// endOfFirstText returns where the first block from n on ends that is not only comments, or else the end of the text.
func endOfFirstText(n ast.Node, text string) int {
	for n != nil && n.Kind() == ast.KindHTMLBlock && strings.TrimSpace(WithoutComments(spanOf(n).In(text))) == "" {
		n = blockAfter(n)
	}
	if n == nil {
		return len(text)
	}
	return spanOf(n).End
}

// blockAfter goes on to the next item where a block ends one.
func blockAfter(n ast.Node) ast.Node {
	for n.NextSibling() == nil && n.Parent() != nil {
		n = n.Parent()
	}
	return n.NextSibling()
}

// spanOf returns what a block and all that is in it cover.
func spanOf(n ast.Node) textfile.Span {
	var span textfile.Span
	lines := n.Lines()
	if lines.Len() > 0 {
		span = textfile.Span{Start: lines.At(0).Start, End: lines.At(lines.Len() - 1).Stop}
	}
	html, ok := n.(*ast.HTMLBlock)
	if ok && html.HasClosure() {
		span.End = html.ClosureLine.Stop
	}
	last := n.LastChild()
	if last != nil && last.Type() == ast.TypeBlock {
		span.End = max(span.End, spanOf(last).End)
	}
	return span
}
