package migrate

import (
	"slices"
	"strings"
	"sync"

	"dshrules/convert"
	"dshrules/convert/dedup"
	"dshrules/convert/dsh"
	"dshrules/convert/glob"
	"dshrules/convert/header"
	"dshrules/convert/lazy"
	"dshrules/convert/lists"
	"dshrules/convert/markdown"
	"dshrules/convert/outcome"
	"dshrules/convert/paths"
	"dshrules/convert/proof"
	"dshrules/convert/source"
	"dshrules/gitscan"
)

// prover shows that a source's lines are in the files that will load.
type prover struct {
	after   *convert.Plan
	loading map[string]*loadingFile // by path
	// nativesIn has the native files that all of a team gets, by folder.
	nativesIn map[string][]*loadingFile
}

type loadingFile struct {
	*source.Doc
	index func() proof.Index
}

func newProver(after *convert.Plan) prover {
	p := prover{after, map[string]*loadingFile{}, map[string][]*loadingFile{}}
	add := func(doc *source.Doc) *loadingFile {
		p.loading[doc.Path] = &loadingFile{doc, sync.OnceValue(func() proof.Index { return proof.NewIndex(doc.File.Text, doc.Body.Text()) })}
		return p.loading[doc.Path]
	}
	for _, n := range after.Natives {
		if n.IsShared() && n.Delivery == dsh.InFull && !n.Entry.Ignored {
			p.nativesIn[n.Base] = append(p.nativesIn[n.Base], add(n.Doc))
		}
	}
	for _, doc := range slices.Concat(after.Own.Docs, after.SharedSkills) {
		if doc.Holds == source.Rules || dsh.Accepts(doc) {
			add(doc)
		}
	}
	return p
}

// prove returns the lines of a source that are in no file that loads: those that an account may quote, and those that must not be lost.
func (p prover) prove(move Move) (quoted, lost []string) {
	if move.Outcome.Reason == outcome.Empty {
		text, _ := content(p.after.Tree, move.Entry.Path)
		return proof.Missing(emptyField().ReplaceAllString(text, "")), nil
	}
	var all []proof.Index
	for _, each := range move.parts {
		if each.Doc == nil {
			continue
		}
		indexes := p.indexesFor(each)
		all = append(all, indexes...)
		aside, text := setAside(each, p.loading[each.to])
		quoted = append(quoted, proof.Missing(aside, indexes...)...)
		lost = append(lost, proof.Missing(text, indexes...)...)
	}
	// An import alone on its line has given way to the file's text.
	isImport := importLines(move.Doc)
	lost = lists.Filter(lost, func(line string) bool { return !isImport[strings.TrimSpace(line)] })
	if move.Doc.IsEmbedded {
		quoted = append(quoted, proof.Missing(knownKey().ReplaceAllString(move.Doc.File.Raw, ""), all...)...)
	}
	return lists.Unique(quoted), lost
}

var (
	emptyField = lazy.Regexp(`(?m)^\w+:[ \t]*(?:true|false)?[ \t]*$`)
	// knownKey is how the formats other than Markdown write what conversion reads.
	knownKey = lazy.Regexp(`(?m)^[ \t-]*(?:(?:description|globs|alwaysApply)\s*[=:].*|(?:prompts?|rules?)\s*[=:]\s*(?:"""|'''|["'|>])?)|(?:"""|''')\s*$`)
)

// indexesFor returns the file that got a rule's text, and the native files that are in context with it.
func (p prover) indexesFor(each part) []proof.Index {
	holder := p.loading[each.to]
	if holder == nil {
		return nil
	}
	folders := append(lists.Map(each.Doc.Scope.Globs, func(pattern string) string { return paths.Folder(glob.Literals(pattern)[0]) }), each.Base)
	files := slices.Concat([]*loadingFile{holder}, p.nativesIn[""])
	for _, folder := range lists.Unique(folders) {
		for ; folder != ""; folder = paths.Folder(folder) {
			files = append(files, p.nativesIn[folder]...)
		}
	}
	return lists.Map(files, func(f *loadingFile) proof.Index { return f.index() })
}

// setAside splits a doc into what tells the model nothing, and so may be only quoted, and the rest.
func setAside(each part, holder *loadingFile) (aside, text string) {
	doc := each.Doc
	notes := append(headerComments(doc), lists.Map(unusedFields(doc), header.Field.Lines)...)
	description := doc.Header.Get("description").Sentence()
	if holder != nil && !strings.Contains(holder.Scope.Description, description) {
		notes = append(notes, "description: "+description)
	}
	text = doc.Typed()
	onlyPoints := holder != nil && !holder.Place.IsFolder() && dedup.IsPointer(text)
	if onlyPoints || each.Outcome.Reason == outcome.NotPreferred {
		return strings.Join(append(notes, text), "\n\n"), ""
	}
	// A line with a comment in it is there if it is there whole, or else without the comment.
	if holder != nil && proof.Missing(text, holder.index()) == nil {
		return strings.Join(notes, "\n\n"), ""
	}
	for _, comment := range slices.Backward(markdown.Comments(text)) {
		notes = append(notes, comment.In(text))
		text = text[:comment.Start] + text[comment.End:]
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	title, isTitle := strings.CutPrefix(first, "# ")
	if isTitle && holder != nil && strings.Contains(holder.File.Text, dedup.SubjectOf(strings.TrimSpace(title))) {
		notes, text = append(notes, first), rest
	}
	return strings.Join(notes, "\n\n"), text
}

func importLines(doc *source.Doc) map[string]bool {
	imports := lists.Filter(doc.Body.References, func(r source.Reference) bool { return r.Kind != source.Link && r.Target != "" && r.Err == nil })
	return lists.Set(lists.Map(imports, func(r source.Reference) string { return r.Typed }))
}

// unprovenFile returns a file of a skill that is not beside the skill's new file, or "".
func (p prover) unprovenFile(move Move, before *gitscan.Tree) string {
	for _, file := range convert.BundleOf(move.Doc, before) {
		from, _ := before.Resolve(file.Path)
		to, _ := p.after.Tree.Resolve(paths.Folder(move.To) + strings.TrimPrefix(file.Path, paths.Folder(move.Entry.Path)))
		old, oldErr := content(before, from.Path)
		now, err := content(p.after.Tree, to.Path)
		isThere := old == now || isMarkdown(file.Path) && proof.Missing(old, proof.NewIndex(now)) == nil
		if oldErr != nil || err != nil || to.Ignored || !isThere {
			return file.Path
		}
	}
	return ""
}
