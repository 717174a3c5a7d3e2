package dsh

import (
	"strings"

	"dshrules/convert/source"
	"dshrules/gitscan"
)

// Candidates are the files of a tree, by who loads them.
type Candidates struct {
	Natives []source.Candidate // AGENTS.md and CLAUDE.md
	Folder  []source.Candidate // the rules and skills in .dsh, generated or the user's own
	Foreign []source.Candidate // other tools' files, which DSH does not load
}

// Sort deals out the candidates of a tree. It drops those that DSH would not
// load either, and the ignored native files unless personal is set.
func Sort(all []source.Candidate, personal bool) Candidates {
	var sorted Candidates
	for _, c := range all {
		switch c.Tool {
		case nativeFiles:
			if c.Entry.Kind <= gitscan.Symlink && (personal || !c.Entry.Ignored) {
				sorted.Natives = append(sorted.Natives, c)
			}
		case ownRules:
			if c.Entry.Kind == gitscan.Regular {
				sorted.Folder = append(sorted.Folder, c)
			}
		case ownSkills:
			if name, ok := skillNameAt(c.Path); ok && c.Entry.Kind == gitscan.Regular {
				c.Name = name
				sorted.Folder = append(sorted.Folder, c)
			}
		default:
			sorted.Foreign = append(sorted.Foreign, c)
		}
	}
	return sorted
}

// skillNameAt knows a skill's two forms, "NAME/SKILL.md" and "NAME.md", from its other files.
func skillNameAt(path string) (name string, isSkill bool) {
	folder, file, isNested := strings.Cut(path[len(SkillsDir+"/"):], "/")
	if isNested {
		return folder, file == "SKILL.md"
	}
	return strings.CutSuffix(folder, ".md")
}

// IsSkill reports whether a candidate is a skill in .dsh.
func IsSkill(c source.Candidate) bool { return c.Tool == ownSkills }

// Loads reports whether a candidate is in one of DSH's own formats.
func Loads(c source.Candidate) bool { return c.Tool.Name == nativeFiles.Name }
