package source

import (
	"path"
	"strings"

	"dshrules/convert/rule"
)

var cursor = &Tool{
	Name: "cursor", Title: "Cursor", Page: "https://cursor.com/docs/rules", Checked: "2027-01-02",
	Places: []Place{
		{Path: ".cursor/rules/", Suffixes: []string{".mdc", ".md"}},
		{Path: ".cursorrules", Whole: true},
	},
	Global:           []Place{{Path: ".cursor/rules/", Suffixes: []string{".mdc", ".md"}}},
	Modes:            "`alwaysApply: true`: always; else `globs`: glob; else `description`: requested; else manual",
	mode:             cursorMode,
	globKeys:         []string{"globs"},
	DescriptionLimit: Limit{Size: 1536, Characters: true},
	mismatches:       cursorMismatches,
}

func cursorMode(h Header) rule.Mode {
	if h.Get("alwaysApply").isTrue() {
		return rule.Always
	}
	return byFields
}

// Cursor's header is not YAML: it splits each line at a colon, and takes one pair of quotes off.
func cursorMismatches(a *audit) {
	switch {
	case a.Place.Whole:
		a.onlyAtRoot()
		return
	case path.Ext(a.Path) != ".mdc":
		a.warn(1, "rename it to end in .mdc", "Cursor reads only .mdc files in .cursor/rules, so it ignores this one")
		return
	case a.Header.Line == 0 || strings.HasPrefix(strings.TrimSpace(a.Text), "<!--"):
		a.warn(1, "open the file with a header that has description, globs and alwaysApply", "Cursor ignores a rule that does not start with a header")
		return
	}
	a.exactKeys("alwaysApply", "globs", "description")
	if always := a.Header.Get("alwaysApply"); always.isTrue() && withoutComment(always.Value) != "true" {
		a.warn(always.Line, "write alwaysApply: true", "Cursor takes only a bare true, so %s does not make this rule always apply", always.Value)
	}
	if description := a.Header.Get("description"); a.Mode == rule.Requested && description.isBlockScalar() {
		a.warn(description.Line, "put the description on one line", "Cursor reads this description as the text %q", description.Value)
	} else if strings.Contains(description.Value, "---") {
		a.warn(description.Line, `take the "---" out`, `Cursor ends the header at the "---" in this description, and loses the keys after it`)
	}
	if a.Mode != rule.Always {
		cursorGlobMismatches(a, a.Header.Get("globs"))
	}
}

func cursorGlobMismatches(a *audit, globs Field) {
	const remedy = "write the patterns bare on one line, with commas between them"
	value := withoutComment(globs.Value)
	switch {
	case globs.isFlowList() && len(a.Patterns) == 0:
		a.warn(globs.Line, "leave globs empty", "Cursor reads [] as a pattern, so this rule waits for a file of that name")
	case globs.isFlowList():
		a.warn(globs.Line, remedy, "Cursor does not read bracketed lists: the brackets and quotes become part of its patterns")
	case strings.Count(value, `"`) > 2 || strings.Count(value, "'") > 2:
		a.warn(globs.Line, remedy, "Cursor takes off only the outer quotes, so the inner ones become part of its patterns")
	case globs.isBlockList() && !globs.More[0].Indented:
		a.warn(globs.Line, "indent the list", "Cursor loses list items that are not indented")
	default:
		a.plainGlobs("./", "/")
		a.shallowGlobs(rule.Note) // only its docs say so
		a.bareRoutes("[")
	}
}
