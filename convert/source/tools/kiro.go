package tools

import (
	"dshrules/convert/finding"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var kiro = &source.Tool{
	Name: "kiro", Title: "Kiro", Page: "https://kiro.dev/docs/steering", Checked: "2027-01-02",
	Places:   []source.Place{{Path: ".kiro/steering/", Suffixes: markdownFiles, Syntax: source.KiroReferences}},
	Home:     []source.Place{{Path: ".kiro/steering/", Suffixes: markdownFiles, Syntax: source.KiroReferences}},
	ModeDoc:  "by `inclusion`, with `auto` as requested; without it, glob with `fileMatchPattern`, else always",
	Mode:     byKeyword("inclusion", inclusions, scopedBy("fileMatchPattern")),
	GlobKeys: []string{"fileMatchPattern"},
	Audit:    kiroAudit,
}

var inclusions = map[string]rule.Mode{"always": rule.Always, "fileMatch": rule.Glob, "auto": rule.Requested, "manual": rule.Manual}

func kiroAudit(a *source.Audit) {
	a.HeaderOnFirstLine()
	a.KnownKeyword(finding.Note, "inclusion", inclusions)
	inclusion, pattern := a.Header.Get("inclusion"), a.Header.Get("fileMatchPattern")
	switch {
	case inclusion.Word() == "auto" && (a.Header.Get("name").IsEmpty() || a.Scope.Description == ""):
		a.Warn(inclusion.Line, "add name and description", "Kiro needs a name and a description for inclusion: auto")
	case len(a.Scope.Patterns) > 0 && inclusion.IsEmpty():
		a.Warn(pattern.Line, "add inclusion: fileMatch", "without inclusion, Kiro applies this rule everywhere")
	case len(a.Scope.Patterns) > 1 && !pattern.IsFlowList() && !pattern.IsBlockList():
		a.Warn(pattern.Line, `write a list, such as ["a/**", "b/**"]`, "Kiro does not split a pattern string, so this one matches nothing")
	}
}
