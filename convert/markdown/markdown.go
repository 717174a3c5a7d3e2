// Package markdown parses rule text with goldmark. It cuts a text into sections,
// says when two texts are the same, and tells prose from code.
package markdown

import (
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

func parse(source []byte) ast.Node {
	if isTooDense(string(source)) {
		return asCode(source)
	}
	return commonMark().Parse(text.NewReader(source))
}
