package tools

import (
	"path"
	"strings"

	"dshrules/convert/finding"
	"dshrules/convert/header"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var cursor = &source.Tool{
	Name: "cursor", Title: "Cursor", Page: "https://cursor.com/docs/rules", Checked: "2027-01-02",
	Places: []source.Place{
		{Path: ".cursor/rules/", Suffixes: []string{".mdc", ".md"}},
		{Path: ".cursorrules", NoHeader: true},
	},
	Home:             []source.Place{{Path: ".cursor/rules/", Suffixes: []string{".mdc", ".md"}}},
	ModeDoc:          "`alwaysApply: true`: always; else `globs`: glob; else `description`: requested; else manual",
	Mode:             cursorMode,
	GlobKeys:         []string{"globs"},
	DescriptionLimit: source.Limit{Size: 1536, InCharacters: true},
	Audit:            cursorAudit,
}

func cursorMode(h header.Header) rule.Mode {
	if h.Get("alwaysApply").IsTrue() {
		return rule.Always
	}
	return source.ByFields
}

// Cursor's header is not YAML: it splits each line at a colon, and takes one pair of quotes off.
func cursorAudit(a *source.Audit) {
	switch {
	case a.Place.NoHeader:
		a.OnlyAtRoot()
		return
	case path.Ext(a.Path) != ".mdc":
		a.Warn(1, "rename it to end in .mdc", "Cursor reads only .mdc files in .cursor/rules, so it ignores this one")
		return
	case a.Header.Line == 0 || strings.HasPrefix(strings.TrimSpace(a.File.Text), "<!--"):
		a.Warn(1, "open the file with a header that has description, globs and alwaysApply", "Cursor ignores a rule that does not start with a header")
		return
	}
	a.ExactKeys("alwaysApply", "globs", "description")
	if always := a.Header.Get("alwaysApply"); always.IsTrue() && always.Bare() != "true" {
		a.Warn(always.Line, "write alwaysApply: true", "Cursor takes only a bare true, so %s does not make this rule always apply", always.Value)
	}
	if description := a.Header.Get("description"); a.Scope.Mode == rule.Requested && description.IsBlockScalar() {
		a.Warn(description.Line, "put the description on one line", "Cursor reads this description as the text %q", description.Value)
	} else if strings.Contains(description.Value, "---") {
		a.Warn(description.Line, `take the "---" out`, `Cursor ends the header at the "---" in this description, and loses the keys after it`)
	}
	if a.Scope.Mode != rule.Always {
		cursorGlobAudit(a, a.Header.Get("globs"))
	}
}

func cursorGlobAudit(a *source.Audit, globs header.Field) {
	const remedy = "write the patterns bare on one line, with commas between them"
	value := globs.Bare()
	switch {
	case globs.IsFlowList() && len(a.Scope.Patterns) == 0:
		a.Warn(globs.Line, "leave globs empty", "Cursor reads [] as a pattern, so this rule waits for a file of that name")
	case globs.IsFlowList():
		a.Warn(globs.Line, remedy, "Cursor does not read bracketed lists: the brackets and quotes become part of its patterns")
	case strings.Count(value, `"`) > 2 || strings.Count(value, "'") > 2:
		a.Warn(globs.Line, remedy, "Cursor takes off only the outer quotes, so the inner ones become part of its patterns")
	case globs.IsBlockList() && globs.More[0].Indent == 0:
		a.Warn(globs.Line, "indent the list", "Cursor loses list items that are not indented")
	default:
		a.PlainGlobs("./", "/")
		a.ShallowGlobs(finding.Note) // only its docs say so
		a.BareRoutes("[")
	}
}
