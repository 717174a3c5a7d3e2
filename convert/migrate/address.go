package migrate

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"dshrules/convert"
	"dshrules/convert/lists"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/textfile"
	"dshrules/gitscan"
)

// addresses knows where files have moved, and points texts there.
type addresses struct {
	tree  *gitscan.Tree
	moved map[string]string // files, and with a final slash the folders of skills
}

func newAddresses(p *convert.Plan, moves []Move) addresses {
	book := addresses{p.Tree, map[string]string{}}
	staysInPlace := filesThatStay(p)
	for _, move := range moves {
		if move.To == "" || staysInPlace(move.Path) || move.Doc.IsEmbedded && move.Place.HasOtherUse {
			continue
		}
		book.moved[move.Path] = move.To
		if move.Folder() != "" && path.Base(move.To) == "SKILL.md" {
			book.moved[move.Folder()+"/"] = paths.Folder(move.To)
		}
	}
	return book
}

// newPath returns where a path has gone, or the path itself.
func (b addresses) newPath(old string) string {
	if to, ok := b.moved[old]; ok {
		return to
	}
	for name := old; name != ""; name = paths.Folder(name) {
		if to, ok := b.moved[name+"/"]; ok {
			return to + old[len(name):]
		}
	}
	return old
}

// find returns the file or folder that a word names, and the folder that it starts at.
func (b addresses) find(word pathWord, starts []string) (target, start string, found bool) {
	if inHome, ok := b.tree.FromAbsolute(word.name); ok {
		return inHome, "", true
	}
	if strings.HasPrefix(word.name, "/") {
		starts = []string{""}
	}
	for _, start := range starts {
		target = strings.TrimPrefix(path.Join(start, word.name), "/")
		if _, err := b.tree.Resolve(target); err == nil {
			return target, start, true
		}
	}
	return "", "", false
}

// isEvidentPath is false for a bare "GEMINI.md" or "testing.md" in prose, which may mean the tool, or another file.
func isEvidentPath(word pathWord) bool {
	return word.isLink || strings.Contains(word.name, "/") || paths.HasSuffix(word.name, ".mdc", ".instructions.md", ".prompt.md")
}

// relinkRule returns a new rule's body with its paths brought up to date.
func (b addresses) relinkRule(f ruleFile) string {
	doc := f.group.Docs[0]
	if f.Kind == rule.Skill {
		doc = slices.MaxFunc(f.group.Docs, func(x, y *source.Doc) int { return len(x.Folder()) - len(y.Folder()) })
		return b.relinkFile(doc.Path, f.path(), f.Body)
	}
	starts := []string{"", doc.Base, paths.Folder(doc.Path), strings.TrimSuffix(doc.PlacePath(), "/")}
	var edits []textfile.Edit
	for _, word := range lists.Filter(pathWords(f.Body), isEvidentPath) {
		if target, _, found := b.find(word, starts); found && b.newPath(target) != target {
			edits = append(edits, replace(word, b.tree.Spell(b.newPath(target))))
		}
	}
	return textfile.File{Raw: f.Body, Text: f.Body}.Apply(edits)
}

// relinkFile returns the bytes of a file that goes from one path to another, or stays, with its paths brought up to date if it is Markdown.
func (b addresses) relinkFile(from, to, bytes string) string {
	file, err := textfile.Decode(from, bytes)
	if !isMarkdown(from) || err != nil {
		return bytes
	}
	var edits []textfile.Edit
	for _, word := range lists.Filter(pathWords(file.Text), isEvidentPath) {
		target, start, found := b.find(word, []string{paths.Folder(from), ""})
		// A file that speaks of a copy of itself needs a person.
		if !found || b.newPath(target) == to && target != from {
			continue
		}
		name := b.tree.Spell(b.newPath(target))
		if start != "" {
			name = paths.Relative(paths.Folder(to), b.newPath(target))
		}
		isAffected := b.newPath(target) != target || start != "" && from != to
		if isAffected && name != path.Clean(word.name) {
			edits = append(edits, replace(word, name))
		}
	}
	return file.Apply(edits)
}

func isMarkdown(name string) bool { return paths.HasSuffix(name, ".md", ".mdx", ".mdc", ".markdown") }

// replace writes another path in the manner of the one that is there.
func replace(word pathWord, name string) textfile.Edit {
	if strings.HasSuffix(word.name, "/") {
		name += "/"
	}
	for _, start := range []string{"/", "./"} {
		if strings.HasPrefix(word.name, start) && !strings.ContainsRune("/~", rune(name[0])) && !strings.HasPrefix(name, "../") {
			name = start + name
		}
	}
	if word.End-word.Start != len(word.name) {
		name = (&url.URL{Path: name}).EscapedPath()
	}
	return textfile.Edit{Span: word.Span, New: name}
}
