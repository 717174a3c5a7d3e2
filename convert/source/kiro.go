package source

import "dshrules/convert/rule"

var kiro = &Tool{
	Name: "kiro", Title: "Kiro", Page: "https://kiro.dev/docs/steering", Checked: "2027-01-02",
	Places:     []Place{{Path: ".kiro/steering/", Suffixes: markdownFiles, imports: kiroImports}},
	Global:     []Place{{Path: ".kiro/steering/", Suffixes: markdownFiles, imports: kiroImports}},
	Modes:      "by `inclusion`, with `auto` as requested; without it, glob with `fileMatchPattern`, else always",
	mode:       byKeyword("inclusion", inclusions, scopedBy("fileMatchPattern")),
	globKeys:   []string{"fileMatchPattern"},
	mismatches: kiroMismatches,
}

var inclusions = map[string]rule.Mode{"always": rule.Always, "fileMatch": rule.Glob, "auto": rule.Requested, "manual": rule.Manual}

func kiroMismatches(a *audit) {
	a.headerOnFirstLine()
	a.knownKeyword(rule.Note, "inclusion", inclusions)
	inclusion, pattern := a.Header.Get("inclusion"), a.Header.Get("fileMatchPattern")
	switch {
	case inclusion.word() == "auto" && (a.Header.Get("name").isEmpty() || a.Description == ""):
		a.warn(inclusion.Line, "add name and description", "Kiro needs a name and a description for inclusion: auto")
	case len(a.Patterns) > 0 && inclusion.isEmpty():
		a.warn(pattern.Line, "add inclusion: fileMatch", "without inclusion, Kiro applies this rule everywhere")
	case len(a.Patterns) > 1 && !pattern.isFlowList() && !pattern.isBlockList():
		a.warn(pattern.Line, `write a list, such as ["a/**", "b/**"]`, "Kiro does not split a pattern string, so this one matches nothing")
	}
}
