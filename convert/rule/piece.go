package rule

import "strings"

// Piece is a run of a rule's text. Each import is a piece of its own, so that
// one which DSH has in context anyway can be left out.
type Piece struct {
	Text     string
	AsTyped  string // the same with its links as the author typed them
	From     string // the imported file; "" for the rule's own text
	Importer string // the file that imports that one
	StandIn  string // what to say where the piece is left out, such as "See AGENTS.md."
}

// Join makes one body of pieces, with a blank line between them.
func Join(pieces []Piece) string { return join(pieces, func(p Piece) string { return p.Text }) }

// JoinAsTyped is Join for the pieces with their links as typed.
func JoinAsTyped(pieces []Piece) string {
	return join(pieces, func(p Piece) string { return p.AsTyped })
}

// Verbatim returns a piece in which nothing was replaced.
func Verbatim(text string) Piece { return Piece{Text: text, AsTyped: text} }

func join(pieces []Piece, textOf func(Piece) string) string {
	texts := make([]string, 0, len(pieces))
	for _, p := range pieces {
		text := Trim(textOf(p))
		if text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// Trim removes the blank lines around a text. The first line keeps its indent, which may make it code.
func Trim(text string) string {
	leading := len(text) - len(strings.TrimLeft(text, " \t\n"))
	firstLine := strings.LastIndexByte(text[:leading], '\n') + 1
	return strings.TrimRight(text[firstLine:], " \t\n")
}
