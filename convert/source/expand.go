package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dshrules/convert/header"
	"dshrules/convert/lists"
	"dshrules/convert/markdown"
	"dshrules/convert/rule"
	"dshrules/convert/textfile"
	"dshrules/gitscan"
)

const maxImportDepth = 5

// Body is a rule's text, with its imports in place and its links starting at the root.
type Body struct {
	Pieces     []rule.Piece
	Imports    []File
	References []Reference // in its own text and in the imports
}

// Text returns the body in one piece.
func (b Body) Text() string { return rule.Join(b.Pieces) }

// LinkTargets lists the file that each link leads to, with "" for one that leads to none.
func (b Body) LinkTargets() []string {
	links := lists.Filter(b.References, func(ref Reference) bool { return ref.Kind == Link })
	return lists.Map(links, func(ref Reference) string { return ref.Target })
}

// Expand makes the body of a file, given its header.
func (r *Reader) Expand(c Candidate, file File, h header.Header) (Body, error) {
	x := &expansion{finder: finder{r, c, file}, sizes: map[string]int{file.Path: 0}, size: len(file.Text)}
	err := x.add(passage{file: file.File, header: h})
	return x.body, err
}

// expansion is a Body that is being made.
type expansion struct {
	finder
	body Body
	// size counts as the tool does, which inlines a file again each time that it is imported.
	size int
	// sizes has the size of each inlined file with its own imports; 0 while it is being read.
	sizes map[string]int
}

// passage is one file's part in a body.
type passage struct {
	file    textfile.File
	header  header.Header
	depth   int    // 0 for the rule's own file
	standIn string // see rule.Piece
}

// add appends a passage's pieces. An import that is alone on its line is replaced by
// its text. One in mid-sentence leaves its path there, and its text follows the paragraph.
func (x *expansion) add(p passage) error {
	text := p.file.Text
	w := newPieceWriter(p)
	if !mayNameFiles(text, x.candidate.Place.Syntax) {
		x.body.Pieces = append(x.body.Pieces, w.cut(len(text)))
		return nil
	}
	var waiting []passage // imports whose text follows at inlineAt
	inlineAt := 0
	flush := func(at int) error {
		x.body.Pieces = append(x.body.Pieces, w.cut(at))
		for _, imported := range waiting {
			if err := x.inline(imported); err != nil {
				return err
			}
		}
		waiting = nil
		return nil
	}
	prose := markdown.Prose(blankOut(text, p.header.Spans))
	line, counted := 1, 0
	for _, n := range findNamings(prose, x.candidate.Place.Syntax) {
		if waiting != nil && n.Start > inlineAt {
			if err := flush(inlineAt); err != nil {
				return err
			}
		}
		line, counted = line+strings.Count(text[counted:n.Start], "\n"), n.Start
		ref := Reference{Kind: n.kind, In: p.file.Path, Span: n.Span, Line: line, Typed: n.In(text)}
		replacement, imported, err := x.follow(ref, n.target, p.depth)
		switch {
		case err != nil:
			return err
		case imported != nil && isAloneOnItsLine(prose, n.Span):
			imported.standIn = "See " + replacement + "."
			replacement, inlineAt = "", n.End
		case imported != nil && waiting == nil:
			inlineAt = endOfParagraph(prose, n.End)
		}
		if imported != nil {
			waiting = append(waiting, *imported)
		}
		w.replace(ref, replacement)
	}
	if waiting != nil {
		if err := flush(inlineAt); err != nil {
			return err
		}
	}
	return flush(len(text))
}

// blankOut turns some spans of a text into blank lines, so that offsets in it stay as they are.
func blankOut(text string, spans []textfile.Span) string {
	for _, span := range spans {
		text = text[:span.Start] + strings.Repeat("\n", span.End-span.Start) + text[span.End:]
	}
	return text
}

// endOfParagraph finds the next blank line that is followed by unindented prose.
func endOfParagraph(prose string, at int) int {
	for {
		next := strings.Index(prose[at:], "\n\n")
		if next < 0 || at+next+2 == len(prose) {
			return len(prose)
		}
		at += next + 1
		if prose[at+1] > ' ' && !strings.HasPrefix(prose[at+1:], "```\n") {
			return at
		}
	}
}

func (x *expansion) inline(p passage) error {
	sizeBefore := x.size - len(p.file.Text)
	if isProse(p.file.Path) {
		p.header, _ = header.Read(p.file.Text, false) // a broken header stays as text
		if err := x.add(p); err != nil {
			return err
		}
	} else {
		piece := rule.Verbatim(quoteFile(p.file.Path, p.file.Text))
		piece.From, piece.StandIn = p.file.Path, p.standIn
		x.body.Pieces = append(x.body.Pieces, piece)
	}
	x.sizes[p.file.Path] = x.size - sizeBefore
	return nil
}

// follow records a reference. It returns what to write in its place, and the file to inline, if there is one.
func (x *expansion) follow(ref Reference, name string, depth int) (replacement string, imported *passage, err error) {
	defer func() { x.body.References = append(x.body.References, ref) }()
	if ref.Kind == Link {
		ref, replacement = x.followLink(ref)
		return replacement, nil, nil
	}
	ref, target, found := x.followName(ref, name)
	switch {
	case !found:
		return ref.Typed, nil, nil
	case ref.Kind == Mention || target.IsDir || depth == maxImportDepth:
		return x.tree.Spell(target.Path), nil, nil
	case !x.mayPullIn(x.candidate, target.File):
		ref.Err = errEncrypted
		return ref.Typed, nil, nil
	case x.candidate.Place.ImportsStay:
		x.body.Imports = append(x.body.Imports, File{textfile.File{Path: target.Path}, target.Links})
		return ref.Typed, nil, nil
	}
	imported, err = x.open(target, depth+1)
	switch {
	case errors.Is(err, errImportNotText):
		ref.Err, err = err, nil
	case x.size > MaxSize:
		err = errTooLarge
	}
	return x.tree.Spell(target.Path), imported, err
}

var (
	errImportNotText = errors.New("is not text")
	errEncrypted     = errors.New("is private: git keeps it encrypted")
)

// open reads a file to inline. It returns nil for one that the body has already.
func (x *expansion) open(target gitscan.Target, depth int) (*passage, error) {
	if size, ok := x.sizes[target.Path]; ok {
		x.size += size
		return nil, nil
	}
	file, err := x.readText(target.File, MaxSize)
	switch {
	case errors.Is(err, errTooLarge):
		return nil, err
	case errors.Is(err, textfile.ErrBinary) && !isProse(target.Path):
		return nil, errImportNotText
	case err != nil:
		problem := textfile.AsProblem(err)
		return nil, &textfile.Problem{Line: 1, Cause: fmt.Sprintf("it imports %s, but %s", target.Path, problem.Cause), Remedy: problem.Remedy}
	}
	x.sizes[target.Path] = 0
	x.size += len(file.Text)
	x.body.Imports = append(x.body.Imports, File{file, slices.Clone(target.Links)})
	return &passage{file: file, depth: depth}, nil
}
