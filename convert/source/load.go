package source

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dshrules/convert/markdown"
	"dshrules/convert/rule"
	"dshrules/gitscan"
)

var (
	errTooLarge = errors.New("the rule, with its imports, is past the limit of 1 MiB; split it")
	errBinary   = errors.New("the file is not text: it has NUL bytes; save it as UTF-8")
)

// Decode turns a file's bytes into text with LF line ends.
func Decode(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil || strings.Contains(text, "\x00") {
		return "", errBinary
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if !utf8.ValidString(text) {
		line := 1
		for each := range strings.Lines(text) {
			if !utf8.ValidString(each) {
				break
			}
			line++
		}
		return "", &problem{line, "the file is not UTF-8; save it as UTF-8"}
	}
	return text, nil
}

func (r *Reader) readBytes(e gitscan.File) ([]byte, error) {
	data, err := r.snap.Read(e, rule.MaxSize)
	if errors.Is(err, gitscan.ErrTooLarge) {
		return nil, errTooLarge
	}
	if err != nil {
		if damage, ok := errors.AsType[*gitscan.StoreError](err); ok {
			r.damage.CompareAndSwap(nil, damage)
		}
		return nil, fmt.Errorf("the file cannot be read: %w", err)
	}
	return data, nil
}

// Load reads one file. If it cannot, the file says why.
func (r *Reader) Load(f *File) {
	if !f.IsRule() {
		return
	}
	err := r.readText(f)
	if err == nil && f.Skip == "" {
		err = r.parse(f)
	}
	if err != nil {
		f.fail(err)
	}
}

// readText follows any symlinks and sets Text, or Skip.
func (r *Reader) readText(f *File) error {
	e := f.entry
	switch {
	case e.Ignored && !r.Ignored:
		f.Skip = "ignored by git, so personal; --ignored reads it"
	case e.Kind == gitscan.Unreadable:
		return errors.New("the folder cannot be listed; check its permissions")
	case e.Kind == gitscan.Project:
		f.Skip = "a submodule or nested checkout, which is another project"
	case e.Kind == gitscan.Special:
		f.Skip = "not a regular file"
	case e.Kind == gitscan.Symlink || e.Path != f.Path:
		target, err := r.resolve(f.Path)
		if f.Links, e = target.Links, target.File; err != nil {
			f.Skip, f.Dangles = "a symlink whose target "+err.Error(), true
			f.Broken = []rule.Finding{{Path: f.Path, Line: 1, Message: "the target of this symlink " + err.Error()}}
		} else if target.IsDir {
			f.Skip = "a symlink to a folder"
		}
	}
	if f.Skip != "" {
		return nil
	}
	f.Real = e.Path
	data, err := r.readBytes(e)
	if err != nil {
		return err
	}
	if f.Tool == dsh && !utf8.Valid(data) && (f.Place == nativePlace || hasSuffix(f.Path, prose)) {
		return errors.New("the file is not UTF-8, which is all that DSH reads; save it as UTF-8")
	}
	f.Text, err = Decode(data)
	if errors.Is(err, errBinary) && strings.HasSuffix(f.Place.Path, "/") && !hasSuffix(f.Path, prose) {
		f.Skip, err = "not a text file", nil
	}
	return err
}

// resolve follows a path inside the snapshot. An ignored file stays private
// even under --ignored, unless it is a rule file itself.
func (r *Reader) resolve(name string) (gitscan.Target, error) {
	target, err := r.snap.Resolve(name)
	if errors.Is(err, gitscan.ErrPrivate) && r.Ignored && target.Ignored && target.Kind == gitscan.Regular {
		if f := r.locator.locate(target.Path); f != nil && f.Skip == "" && !f.IsBorrowed() || r.isNative(target.Path) {
			return target, nil
		}
	}
	if r.Global && (errors.Is(err, gitscan.ErrMissing) || errors.Is(err, gitscan.ErrOutside)) {
		err = errNotRead
	}
	return target, err
}

var errNotRead = errors.New("is missing, or outside the tools' folders")

func (r *Reader) parse(f *File) error {
	if f.Place == claudeImport && !isProse(f.Real) {
		f.Pieces = []rule.Piece{{Text: quoteFile(f.Real, f.Text)}}
		return f.readScope(r.Overrides[f.Path])
	}
	h, offset, err := splitHeader(f.Text, f.Tool.mode != nil && !f.Place.Whole && f.Place != claudeImport)
	if err != nil && f.Place != nativePlace {
		return err
	}
	f.Header = h
	body := f.Text[offset:]
	inFolder := strings.HasSuffix(f.Place.Path, "/") && f.Tool != dsh
	switch {
	case strings.TrimSpace(markdown.WithoutComments(body)) == "" && f.Place != nativePlace && !f.IsSkill():
		f.Skip = "empty"
	case inFolder && h.Line == 0 && isReadme(f.Path):
		f.Skip, f.stray = "the folder's README", true
	case inFolder && strings.HasPrefix(body, "#!/"):
		f.Skip, f.stray = "a script", true
	}
	if f.Skip != "" {
		return nil
	}
	if err := f.readScope(r.Overrides[f.Path]); err != nil {
		return err
	}
	return r.expand(f, offset)
}

// isProse reports whether an imported file is Markdown or plain text, not code or data.
func isProse(name string) bool {
	return hasSuffix(name, prose) || !strings.Contains(strings.TrimPrefix(path.Base(name), "."), ".")
}

// quoteFile fences a file that is not prose, so that none of it reads as Markdown.
func quoteFile(name, text string) string {
	return markdown.CodeSpan(name) + ":\n\n" + markdown.CodeBlock(strings.Trim(path.Ext(name), ".`"), text)
}

func (f *File) fail(err error) {
	f.Failure = &rule.Finding{Path: f.Path, Line: 1, Message: err.Error()}
	if p, ok := errors.AsType[*problem](err); ok {
		f.Failure.Line = p.line
	}
}
