package source

import (
	"strings"

	"dshrules/convert/rule"
	"dshrules/convert/textfile"
)

// pieceWriter cuts a passage into pieces, from its start to its end. It leaves out the header.
type pieceWriter struct {
	text    string
	skip    []textfile.Span // what is left of the header
	done    int             // the offset in text up to which parts go
	parts   []string        // of the piece that is being written
	from    string
	standIn string
}

func newPieceWriter(p passage) *pieceWriter {
	w := &pieceWriter{text: p.file.Text, skip: p.header.Spans, standIn: p.standIn}
	if p.depth > 0 {
		w.from = p.file.Path
	}
	return w
}

// replace writes something else for a span of the text.
func (w *pieceWriter) replace(span textfile.Span, replacement string) {
	if replacement == span.In(w.text) {
		return
	}
	w.copyUpTo(span.Start)
	w.parts, w.done = append(w.parts, replacement), span.End
}

// cut ends a piece at an offset. Only the first piece of an import has its stand-in.
func (w *pieceWriter) cut(at int) rule.Piece {
	w.copyUpTo(at)
	piece := rule.Piece{Text: strings.Join(w.parts, ""), From: w.from, StandIn: w.standIn}
	w.parts, w.standIn = nil, ""
	return piece
}

func (w *pieceWriter) copyUpTo(end int) {
	for len(w.skip) > 0 && w.skip[0].Start <= end {
		if w.skip[0].Start > w.done {
			w.parts = append(w.parts, w.text[w.done:w.skip[0].Start])
		}
		w.done, w.skip = w.skip[0].End, w.skip[1:]
	}
	if end > w.done {
		w.parts, w.done = append(w.parts, w.text[w.done:end]), end
	}
}
