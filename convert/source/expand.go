package source

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"dshrules/convert/markdown"
	"dshrules/convert/rule"
	"dshrules/gitscan"
)

const maxImportDepth = 5

// expansion inlines one rule's imports, and makes its references root-relative.
type expansion struct {
	*Reader
	file   *File
	syntax *importSyntax
	// sizes holds each inlined file's size with its imports; 0 while it is being read.
	sizes map[string]int
	total int // as the tool would expand it, repeats included
}

// passage is the part of one file that is rule text.
type passage struct {
	path  string
	text  string
	line  int // of its start
	depth int
}

func (r *Reader) expand(f *File, offset int) error {
	body, syntax := f.Text[offset:], f.Place.imports
	if f.Place == nativePlace {
		syntax = atImports
	}
	if !mayRefer(body, syntax) {
		f.Pieces = []rule.Piece{{Text: body}}
		return nil
	}
	x := &expansion{Reader: r, file: f, syntax: syntax, sizes: map[string]int{f.Real: 0}, total: len(f.Text)}
	return x.add(passage{f.Real, body, 1 + strings.Count(f.Text[:offset], "\n"), 0}, "")
}

// add appends a passage's pieces. A file imported in mid-sentence leaves its
// path there, and its text follows the paragraph.
func (x *expansion) add(p passage, standIn string) error {
	var own strings.Builder
	var waiting []func() error
	done, counted, prose := 0, 0, markdown.Prose(p.text)
	flush := func(end int) error {
		piece := rule.Piece{Text: own.String() + p.text[done:end], StandIn: standIn}
		if p.depth > 0 {
			piece.From = p.path
		}
		x.file.Pieces, done, standIn = append(x.file.Pieces, piece), end, ""
		own.Reset()
		for _, inline := range waiting {
			if err := inline(); err != nil {
				return err
			}
		}
		waiting = nil
		return nil
	}
	paragraphEnd := 0
	for _, ref := range findReferences(prose, x.syntax) {
		if waiting != nil && ref.start > paragraphEnd {
			if err := flush(paragraphEnd); err != nil {
				return err
			}
		}
		p.line, counted = p.line+strings.Count(p.text[counted:ref.start], "\n"), ref.start
		replacement, im, err := x.follow(p, ref)
		if err != nil {
			return err
		}
		if im != nil {
			standIn := ""
			if waiting == nil {
				paragraphEnd = endOfParagraph(prose, ref.end)
			}
			if isAlone(prose, ref) {
				replacement, standIn, paragraphEnd = "", "See "+replacement+".", ref.end
			}
			waiting = append(waiting, func() error { return x.inline(*im, p.depth+1, standIn) })
		}
		own.WriteString(p.text[done:ref.start] + replacement)
		done = ref.end
	}
	if waiting != nil {
		if err := flush(paragraphEnd); err != nil {
			return err
		}
	}
	return flush(len(p.text))
}

// endOfParagraph finds the next blank line that is followed by unindented prose.
func endOfParagraph(prose string, at int) int {
	for {
		next := strings.Index(prose[at:], "\n\n")
		if next < 0 || at+next+2 == len(prose) {
			return len(prose)
		}
		if at += next + 1; prose[at+1] > ' ' && !strings.HasPrefix(prose[at+1:], "```\n") {
			return at
		}
	}
}

func (x *expansion) inline(im Import, depth int, standIn string) error {
	before := x.total - len(im.Text)
	if !isProse(im.Path) {
		x.file.Pieces = append(x.file.Pieces, rule.Piece{Text: quoteFile(im.Path, im.Text), From: im.Path, StandIn: standIn})
	} else {
		_, offset, _ := splitHeader(im.Text, false) // a broken header stays as text
		if err := x.add(passage{im.Path, im.Text[offset:], 1 + strings.Count(im.Text[:offset], "\n"), depth}, standIn); err != nil {
			return err
		}
	}
	x.sizes[im.Path] = x.total - before
	return nil
}

// follow returns what to write for a reference, and the file to inline, if any.
func (x *expansion) follow(p passage, ref reference) (string, *Import, error) {
	typed := p.text[ref.start:ref.end]
	if ref.kind == link {
		return x.followLink(p, typed), nil, nil
	}
	target, err := x.findTarget(p, ref.target, x.syntax.fromBase, ref.kind == mention)
	native := x.file.Place == nativePlace
	switch {
	case ref.kind == atWord && (err != nil && !looksLikeImport(ref.target) || target.IsDir):
		if first := typed[1] | 0x20; x.file.mention.Text == "" && p.depth == 0 && first >= 'a' && first <= 'z' {
			x.file.mention = Line{Text: typed, Number: p.line}
		}
		return typed, nil, nil
	case err != nil:
		if !native || strings.HasPrefix(path.Base(x.file.Path), "CLAUDE") {
			x.broken(p, typed, err)
		}
		return typed, nil, nil
	case ref.kind == mention || target.IsDir || p.depth == maxImportDepth:
		return x.show(target.Path), nil, nil
	case native:
		// DSH does not expand it; claudeImports makes a source of it.
		x.file.Imports = append(x.file.Imports, Import{Path: target.Path, Links: target.Links})
		return typed, nil, nil
	}
	im, err := x.read(p, typed, target)
	if x.total > rule.MaxSize {
		err = errTooLarge
	}
	return x.show(target.Path), im, err
}

// read returns a file to inline, or nil for one that is already there.
func (x *expansion) read(p passage, typed string, target gitscan.Target) (*Import, error) {
	if size, seen := x.sizes[target.Path]; seen {
		x.total += size
		return nil, nil
	}
	data, err := x.readBytes(target.File)
	if errors.Is(err, errTooLarge) {
		return nil, err
	}
	im := Import{Path: target.Path, Links: target.Links}
	if err == nil {
		im.Text, err = Decode(data)
	}
	if errors.Is(err, errBinary) && !isProse(im.Path) {
		x.broken(p, typed, errors.New("is not text"))
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("it imports %s, but %s", im.Path, err.Error())
	}
	x.sizes[im.Path] = 0
	x.total += len(im.Text)
	x.file.Imports = append(x.file.Imports, im)
	return &im, nil
}

func looksLikeImport(target string) bool {
	return strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../") || strings.HasPrefix(target, "~/") ||
		hasSuffix(target, prose)
}

func (x *expansion) followLink(p passage, typed string) string {
	name, fromBase := strings.CutPrefix(typed, "mdc:")
	end := strings.IndexAny(name+"#", "#?")
	name, fragment := name[:end], name[end:]
	if name == "" || strings.HasPrefix(name, "//") || strings.ContainsAny(name, ":<>{}$*\\") || strings.HasPrefix(name, "www.") {
		return typed
	}
	decoded, err := url.PathUnescape(name)
	encoded := err == nil && decoded != name
	if encoded {
		name = decoded
	}
	isOwn := x.file.Tool == dsh && x.file.Place != nativePlace
	target, err := x.findTarget(p, name, fromBase || isOwn, true)
	if err != nil && !errors.Is(err, gitscan.ErrProject) {
		// "(url)" and "(path/to/x)" are placeholders, and "/docs" may be a page of a site.
		if !strings.ContainsAny(name, "./") || strings.Contains(name, "path/to/") || strings.Contains(name, "...") || name[0] == '/' {
			return typed
		}
		// Dependencies are there once they are installed.
		if !strings.Contains("/"+name, "/node_modules/") && !strings.Contains("/"+name, "/vendor/") {
			x.broken(p, typed, err)
		}
	}
	shown := x.show(target.Path)
	if target.Path == "" || isOwn || shown == path.Clean(name) && !strings.HasPrefix(typed, "mdc:") {
		return typed
	}
	if strings.HasSuffix(name, "/") {
		shown += "/"
	}
	if encoded || strings.Contains(shown, " ") && !strings.Contains(typed, " ") {
		shown = (&url.URL{Path: shown}).EscapedPath()
	}
	return shown + fragment
}

// findTarget resolves a path as written in a passage. People write links from
// the file, from the rule's folder and from the root, so lenient tries each.
func (x *expansion) findTarget(p passage, name string, fromBase, lenient bool) (gitscan.Target, error) {
	starts := []string{folderOf(p.path), x.file.Base, ""}
	if p.depth == 0 {
		starts = append(starts, folderOf(x.file.Path))
	}
	switch {
	case strings.HasPrefix(name, "~/") && x.Global:
		name, starts = name[2:], []string{""}
	case strings.HasPrefix(name, "~/") || strings.HasPrefix(name, "/") && !lenient:
		return gitscan.Target{}, gitscan.ErrOutside
	case strings.HasPrefix(name, "/"):
		name, starts = name[1:], []string{""}
	case fromBase:
		starts = append([]string{x.file.Base}, starts...)
	case !lenient && x.file.Real == x.file.Path:
		starts = starts[:1]
	}
	var firstErr error
	for _, start := range starts {
		target, err := x.resolve(path.Join(start, name))
		if err == nil || lenient && errors.Is(err, gitscan.ErrProject) {
			if lenient {
				target.Path = path.Join(start, name)
			}
			return target, err
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	// Only "../" says for certain where a missing file would be.
	missing := gitscan.Target{}
	if whole := path.Join(starts[0], name); (fromBase || strings.HasPrefix(name, "../")) && !strings.HasPrefix(whole, "../") {
		missing.Path = whole
	}
	return missing, firstErr
}

// show writes a path as the agent can open it.
func (x *expansion) show(name string) string {
	if x.Global {
		return "~/" + name
	}
	return name
}

func (x *expansion) broken(p passage, typed string, err error) {
	if !errors.Is(err, gitscan.ErrProject) || x.syntax != nil && strings.HasPrefix(typed, "@") {
		x.file.Broken = append(x.file.Broken, rule.Finding{Path: p.path, Line: p.line, Message: fmt.Sprintf("the target of %q %v", typed, err)})
	}
}
