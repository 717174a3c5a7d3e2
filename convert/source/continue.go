package source

import "dshrules/convert/rule"

var continueDev = &Tool{
	Name: "continue", Title: "Continue", Checked: "2027-01-02",
	Page: "https://github.com/continuedev/continue/blob/main/core/llm/rules/getSystemMessageWithRules.ts",
	Places: []Place{
		{Path: ".continue/rules/", Suffixes: markdownFiles},
		{Path: ".continuerules", Whole: true},
		{Path: "rules.md", Needs: ".continue", borrows: true},
	},
	Global:   []Place{{Path: ".continue/rules/", Suffixes: markdownFiles}},
	Modes:    "`alwaysApply: true`: always; else `globs`: glob; else, with `regex` or `alwaysApply: false`, requested or manual; else always",
	mode:     continueMode,
	globKeys: []string{"globs"},
	mismatches: func(a *audit) {
		if regex := a.Header.Get("regex"); !regex.isEmpty() && a.Mode != rule.Always {
			a.note(regex.Line, "say in the rule's text when it applies", "DSH cannot match a file's content, so regex has no effect there")
		}
	},
}

func continueMode(h Header) rule.Mode {
	if always := h.Get("alwaysApply"); !always.isEmpty() || !h.Get("regex").isEmpty() {
		return cursorMode(h)
	}
	return scopedBy("globs")(h)
}
