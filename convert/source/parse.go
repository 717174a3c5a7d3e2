package source

import (
	"path"
	"strings"

	"dshrules/convert/header"
	"dshrules/convert/markdown"
	"dshrules/convert/outcome"
	"dshrules/convert/rule"
)

// Parse makes a Doc of a candidate's text, or says why it gives no rule.
func (r *Reader) Parse(c Candidate, file File) Set {
	leave := func(why outcome.Outcome) Set { return Set{Unread: []Unread{{c, why, file}}} }
	if len(file.Raw) > MaxSize {
		return leave(outcome.Failure(errTooLarge))
	}
	doc := &Doc{Candidate: c, File: file}
	var err error
	isCode := c.Place == importedPlace && !isProse(file.Path)
	if !isCode {
		doc.Header, err = header.Read(file.Text, c.HasHeader())
		if err != nil {
			return leave(outcome.Failure(err))
		}
		if why, ok := whyNoRule(doc); ok {
			return leave(why)
		}
	}
	doc.Scope, err = readScope(c, doc.Header, r.override(c.Path))
	if err != nil {
		return leave(outcome.Failure(err))
	}
	if isCode {
		doc.Body = Body{Pieces: []rule.Piece{rule.Verbatim(quoteFile(file.Path, file.Text))}}
		return Set{Docs: []*Doc{doc}}
	}
	doc.Body, err = r.Expand(c, file, doc.Header)
	if err != nil {
		return leave(outcome.Failure(err))
	}
	return Set{Docs: []*Doc{doc}}
}

func (r *Reader) override(name string) Override {
	if r.options.Override == nil {
		return Override{}
	}
	return r.options.Override(name)
}

// whyNoRule says why a text in a rule's place is none, if it is none.
func whyNoRule(d *Doc) (why outcome.Outcome, isNone bool) {
	body := d.Header.Body(d.File.Text)
	amongOthers := d.Place.IsFolder() && !d.Place.AnyFileIsARule
	switch {
	case strings.TrimSpace(markdown.WithoutComments(body)) == "":
		why.Reason = outcome.Empty
	case amongOthers && !d.Header.Exists() && isReadme(d.Path):
		why.Reason = outcome.Readme
	case amongOthers && strings.HasPrefix(body, "#!/"):
		why.Reason = outcome.Script
	}
	return why, why.Reason != ""
}

// quoteFile fences a file that is not prose, so that none of it reads as Markdown.
func quoteFile(name, text string) string {
	return markdown.CodeSpan(name) + ":\n\n" + markdown.CodeBlock(strings.Trim(path.Ext(name), ".`"), text)
}
