package source

import (
	"strings"

	"dshrules/convert/rule"
	"dshrules/convert/textfile"
)

// pieceWriter cuts a passage into pieces, from its start to its end. It leaves out the header.
type pieceWriter struct {
	text           string
	skip           []textfile.Span // what is left of the header
	done           int             // the offset in text up to which parts go
	parts          []string        // of the piece that is being written
	asTyped        []string        // the same, with links as they were typed
	from, importer string
	standIn        string
}

func newPieceWriter(p passage) *pieceWriter {
	w := &pieceWriter{text: p.file.Text, skip: p.header.Spans, standIn: p.standIn}
	if p.depth > 0 {
		w.from, w.importer = p.file.Path, p.importer
	}
	return w
}

// replace writes something else for a reference.
func (w *pieceWriter) replace(ref Reference, replacement string) {
	if replacement == ref.Typed {
		return
	}
	w.copyUpTo(ref.Span.Start)
	w.write(replacement)
	if ref.Kind == Link {
		w.asTyped[len(w.asTyped)-1] = ref.Typed
	}
	w.done = ref.Span.End
}

func (w *pieceWriter) write(part string) {
	w.parts, w.asTyped = append(w.parts, part), append(w.asTyped, part)
}

// cut ends a piece at an offset. Only the first piece of an import has its stand-in.
func (w *pieceWriter) cut(at int) rule.Piece {
	w.copyUpTo(at)
	piece := rule.Piece{Text: strings.Join(w.parts, ""), AsTyped: strings.Join(w.asTyped, ""), From: w.from, Importer: w.importer, StandIn: w.standIn}
	w.parts, w.asTyped, w.standIn = nil, nil, ""
	return piece
}

func (w *pieceWriter) copyUpTo(end int) {
	for len(w.skip) > 0 && w.skip[0].Start <= end {
		if w.skip[0].Start > w.done {
			w.write(w.text[w.done:w.skip[0].Start])
		}
		w.done, w.skip = w.skip[0].End, w.skip[1:]
	}
	if end > w.done {
		w.write(w.text[w.done:end])
		w.done = end
	}
}
