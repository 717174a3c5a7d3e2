package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark is quadratic in a paragraph's brackets and emphasis marks, and in a
// line's nesting. Past these counts, which no prose reaches, a text is taken as
// code: it is compared byte for byte, and nothing in it is rewritten.
const (
	maxMarks   = 1024
	maxNesting = 200
)

func countMarks(line []byte) int {
	return bytes.Count(line, []byte("*")) + bytes.Count(line, []byte("_")) + bytes.Count(line, []byte("["))
}

// denseParagraphs turns each paragraph with too many marks into a code block.
type denseParagraphs struct{}

func (denseParagraphs) Transform(p *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := p.Lines()
	if lines.Len() == 0 {
		return
	}
	if all := reader.Source()[lines.At(0).Start:lines.At(lines.Len()-1).Stop]; len(all) > maxMarks && countMarks(all) > maxMarks {
		code := ast.NewCodeBlock()
		code.SetLines(lines)
		p.Parent().ReplaceChild(p.Parent(), p, code)
	}
}

// isTooDense finds the lines that no paragraph's transformer would see in time.
func isTooDense(source []byte) bool {
	for line := range bytes.Lines(source) {
		if len(line) <= maxNesting {
			continue
		}
		rest := bytes.TrimLeft(line, " \t>*+-.)0123456789")
		if prefix := line[:len(line)-len(rest)]; len(prefix) > maxNesting && bytes.ContainsAny(prefix, " \t>") ||
			bytes.HasPrefix(rest, []byte("#")) && countMarks(rest) > maxMarks {
			return true
		}
	}
	return false
}

func asCode(source []byte) ast.Node {
	doc, code := ast.NewDocument(), ast.NewCodeBlock()
	code.Lines().Append(text.NewSegment(0, len(source)))
	doc.AppendChild(doc, code)
	return doc
}
