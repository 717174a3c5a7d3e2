package tools

import (
	"dshrules/convert/header"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var continueDev = &source.Tool{
	Name: "continue", Title: "Continue", Checked: "2027-01-02",
	Page: "https://github.com/continuedev/continue/blob/main/core/llm/rules/getSystemMessageWithRules.ts",
	Places: []source.Place{
		{Path: ".continue/rules/", Suffixes: markdownFiles},
		{Path: ".continuerules", NoHeader: true},
		{Path: "rules.md", Needs: ".continue", HasOtherUse: true},
	},
	Home:     []source.Place{{Path: ".continue/rules/", Suffixes: markdownFiles}},
	ModeDoc:  "`alwaysApply: true`: always; else `globs`: glob; else, with `regex` or `alwaysApply: false`, requested or manual; else always",
	Mode:     continueMode,
	GlobKeys: []string{"globs"},
	Audit: func(a *source.Audit) {
		if regex := a.Header.Get("regex"); !regex.IsEmpty() && a.Scope.Mode != rule.Always {
			a.Note(regex.Line, "say in the rule's text when it applies", "DSH cannot match a file's content, so regex has no effect there")
		}
	},
}

func continueMode(h header.Header) rule.Mode {
	if always := h.Get("alwaysApply"); !always.IsEmpty() || !h.Get("regex").IsEmpty() {
		return cursorMode(h)
	}
	return scopedBy("globs")(h)
}
