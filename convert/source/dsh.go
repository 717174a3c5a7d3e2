package source

import (
	"strings"

	"dshrules/convert/rule"
)

// nativeNames are the files that DSH loads itself, in its order.
var nativeNames = []string{"AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md"}

// dsh reads what is already in DSH's own formats, by the loader plugin's rules.
var dsh = &Tool{Name: "dsh", Title: "DSH", mode: scopedBy("paths"), globKeys: []string{"paths"}, anchoring: rule.Rooted}

var (
	nativePlace = &Place{Whole: true, borrows: true}
	ownRule     = &Place{Path: rule.RulesDir + "/"}
	ownSkill    = &Place{Path: rule.SkillsDir + "/"}
)

// ownPlace says whether a path is one of the user's own rules or skills, and its name.
func ownPlace(name string) (place *Place, id string) {
	if rest, ok := strings.CutPrefix(name, ownRule.Path); ok {
		return ownRule, rest
	}
	rest, _ := strings.CutPrefix(name, ownSkill.Path)
	if folder, file, nested := strings.Cut(rest, "/"); rest != name && (file == "SKILL.md" || !nested && strings.HasSuffix(rest, ".md")) {
		return ownSkill, folder
	}
	return nil, ""
}

// IsSkill reports whether the file is one of the user's own skills.
func (f *File) IsSkill() bool { return f.Place == ownSkill }
