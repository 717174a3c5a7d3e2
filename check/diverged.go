package check

import (
	"fmt"
	"slices"
	"strings"

	"dshrules/convert/finding"
	"dshrules/convert/markdown"
	"dshrules/convert/outcome"
	"dshrules/convert/parallel"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/textdiff"
	"dshrules/convert/textfile"
)

var divergedCopy = &Check{
	Code: "diverged-copy", Severity: finding.Warning,
	Doc: "Two texts that apply together are nearly the same, as when one copy was updated and the other was not. " +
		"The model gets both versions. The finding shows the lines that differ.",
	Run: func(p *Pass) (findings []finding.Finding) {
		texts := comparableTexts(p)
		samples := parallel.Map(texts, func(t comparableText) sample { return sampleOf(t.Body) })
		for _, pair := range nearCopies(samples, func(a, b int) bool { return texts[a].appliesWith(texts[b]) }) {
			findings = append(findings, texts[pair.later].differenceFrom(texts[pair.earlier])...)
		}
		return findings
	},
}

// comparableText is a text that reaches the model, as its author wrote it but without comments, and when it applies.
type comparableText struct {
	rule.Rule
	doc *source.Doc
}

func comparableTexts(p *Pass) []comparableText {
	var texts []comparableText
	add := func(doc *source.Doc, r rule.Rule) {
		r.Body = markdown.WithoutComments(doc.Body.Text())
		texts = append(texts, comparableText{r, doc})
	}
	for _, n := range p.Natives {
		if !n.IsRepeat && n.IsShared() {
			add(n.Doc, n.Rule(""))
		}
	}
	for _, doc := range p.Own.Docs {
		add(doc, doc.Rule(""))
	}
	for _, a := range p.Accounts {
		if a.Outcome.Status() == outcome.Converted {
			add(a.Doc, a.Group.Rule)
		}
	}
	return texts
}

// appliesWith tells a copy from a sibling that was made of the same template for another scope.
func (t comparableText) appliesWith(other comparableText) bool {
	switch {
	case t.Mode == rule.Always || other.Mode == rule.Always:
		return true
	case t.doc.Tool.Name != other.doc.Tool.Name && t.doc.Base == other.doc.Base && strings.EqualFold(t.doc.Name, other.doc.Name):
		return true
	case t.Mode == rule.Glob:
		return slices.ContainsFunc(t.Globs, func(glob string) bool { return slices.Contains(other.Globs, glob) })
	}
	return other.Mode.IsOnDemand() && t.Description == other.Description
}

func (t comparableText) differenceFrom(twin comparableText) []finding.Finding {
	added, removed := textdiff.OnlyIn(t.Body, twin.Body), textdiff.OnlyIn(twin.Body, t.Body)
	if len(added)+len(removed) == 0 {
		return nil
	}
	f := finding.Finding{
		Path: t.doc.Path, Diff: textdiff.Show(removed, added), Remedy: "make the two the same, or delete one",
		Message: fmt.Sprintf("this text is nearly the same as %s", twin.doc.Path),
	}
	if len(added) > 0 {
		f.Line = textfile.LineAt(t.doc.File.Text, max(0, strings.Index(t.doc.File.Text, added[0])))
	}
	return []finding.Finding{f}
}
