package rule

import "strings"

// Where DSH, its loaders and dshrules look, relative to the root.
const (
	DSHDir       = ".dsh"
	RulesDir     = DSHDir + "/rules"
	SkillsDir    = DSHDir + "/skills"
	ManifestPath = DSHDir + "/rules.json"
	// HomeNative is $DSH_HOME/AGENTS.md in a snapshot of the home folder.
	HomeNative = DSHDir + "/AGENTS.md"
)

// Within reports whether name is dir or lies below it. The root is "".
func Within(name, dir string) bool {
	return dir == "" || name == dir || strings.HasPrefix(name, dir) && name[len(dir)] == '/'
}
