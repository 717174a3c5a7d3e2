package source

import (
	"cmp"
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
	References []Reference // in its own text and in the imports: those that lead somewhere, or are broken
	// LinkTargets has the file that each relative link leads to, with "" for one that leads to none.
	LinkTargets []string
}

// Text returns the body in one piece.
func (b Body) Text() string { return rule.Join(b.Pieces) }

// ClosedSubmodules returns the submodules that it imports from, and whose files are not listed.
func (b Body) ClosedSubmodules() []string {
	closed := lists.Filter(b.References, func(r Reference) bool { return r.Submodule != "" })
	return lists.Map(closed, func(r Reference) string { return r.Submodule })
}

// Expand makes the body of a file, given its header.
func (r *Reader) Expand(c Candidate, file File, h header.Header) (Body, error) {
	x := &expansion{finder: finder{r, c, file}, sizes: map[string]int{file.Path: 0}, size: len(file.Text)}
	own := passage{file: file.File, header: h, syntax: c.Place.Syntax}
	if h.Get(IncludeKey).Exists() && own.syntax == Includes {
		own.file.Text = withIncludeLines(file.Text, h)
	}
	err := x.add(own)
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
	file              textfile.File
	header            header.Header
	syntax            *Syntax
	depth             int    // 0 for the rule's own file
	importer, standIn string // see rule.Piece
}

// add appends a passage's pieces. An import that is alone on its line is replaced by
// its text. One in mid-sentence leaves its path there, and its text follows the paragraph.
func (x *expansion) add(p passage) error {
	text := p.file.Text
	w := newPieceWriter(p)
	suspects := x.suspectsIn(p)
	if len(suspects) == 0 {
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
	prose := markdown.ProseNear(blankOut(text, p.header.Spans), func(part textfile.Span) bool {
		first, _ := slices.BinarySearchFunc(suspects, part.Start, func(n possibleReference, at int) int { return n.Start - at })
		return first < len(suspects) && suspects[first].Start < part.End
	})
	line, counted := 1, 0
	for _, n := range findPossibleReferences(prose, p.syntax, p.header) {
		if waiting != nil && n.Start > inlineAt {
			if err := flush(inlineAt); err != nil {
				return err
			}
		}
		line, counted = line+strings.Count(text[counted:n.Start], "\n"), n.Start
		ref := Reference{Kind: n.kind, In: p.file.Path, Span: n.Span, Line: line, Typed: n.In(text)}
		ref, replacement, imported, err := x.follow(ref, n, p)
		if ref.Target != "" || ref.Err != nil || ref.Submodule != "" {
			x.body.References = append(x.body.References, ref)
		}
		if ref.Kind == Link && isRelative(ref.Typed) {
			x.body.LinkTargets = append(x.body.LinkTargets, ref.Target)
		}
		switch {
		case err != nil:
			return err
		case imported != nil && isAloneOnItsLine(prose, ref.Span):
			imported.standIn = "See " + replacement + "."
			replacement, inlineAt = "", ref.Span.End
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

// suspectsIn finds possible references without parsing the Markdown. Some may be inside code; where there are none, the parse is skipped.
func (x *expansion) suspectsIn(p passage) []possibleReference {
	return lists.Filter(findPossibleReferences(p.file.Text, p.syntax, p.header), func(n possibleReference) bool {
		if n.kind == Link {
			return isRelative(n.target)
		}
		ref, _, found := x.followName(Reference{Kind: n.kind, In: p.file.Path, Span: n.Span, Typed: n.In(p.file.Text)}, n, p.syntax)
		return found || ref.Err != nil || ref.Submodule != "" || n.kind != AtWord
	})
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
		p.header, _ = header.Read(p.file.Text, header.Format{}) // a broken header stays as text
		if err := x.add(p); err != nil {
			return err
		}
	} else {
		piece := rule.Verbatim(quoteFile(p.file.Path, p.file.Text))
		piece.From, piece.Importer, piece.StandIn = p.file.Path, p.importer, p.standIn
		x.body.Pieces = append(x.body.Pieces, piece)
	}
	x.sizes[p.file.Path] = x.size - sizeBefore
	return nil
}

// follow resolves a reference. It returns what to write in its place, and the file to inline, if there is one.
func (x *expansion) follow(ref Reference, n possibleReference, in passage) (_ Reference, replacement string, imported *passage, err error) {
	if ref.Kind == Link {
		ref, replacement = x.followLink(ref)
		return ref, replacement, nil, nil
	}
	ref, target, found := x.followName(ref, n, in.syntax)
	size, isInlined := x.sizes[target.Path]
	switch {
	case !found:
		return ref, ref.Typed, nil, nil
	case ref.Kind == Mention || target.IsDir || x.switchedOffIn(x.candidate.Tool, target.Path) != "":
	case !x.mayPullIn(x.candidate, target.File):
		ref.Err = errEncrypted
		return ref, ref.Typed, nil, nil
	case x.candidate.Place.ImportsStay:
		x.body.Imports = append(x.body.Imports, File{File: textfile.File{Path: target.Path}, Links: target.Links})
		return ref, ref.Typed, nil, nil
	case isInlined:
		x.size += size
	case in.depth == maxImportDepth:
		ref.Err = ErrTooDeep
	default:
		imported, err = x.open(target, in)
	}
	switch {
	case errors.Is(err, errImportNotText):
		ref.Err, err = err, nil
	case x.size > MaxSize:
		err = errTooLarge
	}
	return ref, x.tree.Spell(target.Path), imported, err
}

var (
	errImportNotText = errors.New("is not text")
	errEncrypted     = errors.New("is private: git keeps it encrypted")
	// ErrTooDeep is why an import inside too many others is not inlined.
	ErrTooDeep = fmt.Errorf("is past the limit of %d imports inside imports, so the model gets only its path", maxImportDepth)
)

// open reads a file that a passage imports.
func (x *expansion) open(target gitscan.Target, in passage) (*passage, error) {
	file, err := x.readShared(target.File, MaxSize)
	switch {
	case errors.Is(err, errTooLarge):
		return nil, err
	case errors.Is(err, textfile.ErrBinary) && !isProse(target.Path):
		return nil, errImportNotText
	case errors.Is(err, errLFSPointer):
		return nil, &textfile.Problem{Line: 1, Cause: fmt.Sprintf("it imports %s, which %v", target.Path, err), Remedy: "run `git lfs pull`"}
	case err != nil:
		problem := textfile.AsProblem(err)
		return nil, &textfile.Problem{Line: 1, Cause: fmt.Sprintf("it imports %s, but %s", target.Path, problem.Cause), Remedy: problem.Remedy}
	}
	x.sizes[target.Path] = 0
	x.size += len(file.Text)
	x.body.Imports = append(x.body.Imports, File{File: file, Links: target.Links})
	return &passage{file: file, syntax: cmp.Or(in.syntax.inImports, in.syntax), depth: in.depth + 1, importer: in.file.Path}, nil
}
