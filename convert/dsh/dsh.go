// Package dsh knows what DeepSeek Harness and its loader plugin do with files:
// which they load, where the user's own rules and skills are, and how much they send.
package dsh

import (
	"slices"

	"dshrules/convert/glob"
	"dshrules/convert/header"
	"dshrules/convert/lists"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// Where DSH, its loaders and dshrules look. In the tree of a home folder, Dir stands for $DSH_HOME.
const (
	Dir          = ".dsh"
	RulesDir     = Dir + "/rules"
	SkillsDir    = Dir + "/skills"
	ManifestPath = Dir + "/rules.json"
	HomeNative   = Dir + "/AGENTS.md"
)

// NativeNames are the files that DSH loads itself from each folder, in its order.
var NativeNames = []string{"AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md"}

// DSH's three formats are declared as tools, so that one pass over a tree finds all files.
var (
	nativeFiles = &source.Tool{
		Name: "dsh", Title: "DSH",
		Places: lists.Map(NativeNames, nativePlace),
		Home:   []source.Place{nativePlace(HomeNative)},
	}
	ownRules = &source.Tool{
		Name: "dsh", Title: "DSH",
		Places: ownPlace(RulesDir), Home: ownPlace(RulesDir),
		Mode: ownRuleMode, GlobKeys: []string{"paths"},
		Globs: source.Dialect{Anchoring: glob.Rooted, WholeItems: true},
	}
	ownSkills = &source.Tool{
		Name: "dsh", Title: "DSH",
		Places: ownPlace(SkillsDir), Home: ownPlace(SkillsDir),
		Mode: skillMode,
	}
)

// With returns DSH's formats and some tools, for a layout. A path that both claim is DSH's.
func With(tools []*source.Tool) []*source.Tool {
	return slices.Concat([]*source.Tool{nativeFiles, ownRules, ownSkills}, tools)
}

func nativePlace(name string) source.Place {
	return source.Place{Path: name, NoHeader: true, Syntax: source.AtImports, ImportsStay: true}
}

func ownPlace(dir string) []source.Place {
	return []source.Place{{Path: dir + "/", RootOnly: true, LinksStay: true, AnyFileIsARule: true, NeverPersonal: true}}
}

func ownRuleMode(h header.Header) rule.Mode {
	if len(h.Get("paths").Patterns()) > 0 {
		return rule.Glob
	}
	return rule.Always
}

func skillMode(h header.Header) rule.Mode {
	if h.Get("disable-model-invocation").IsTrue() {
		return rule.Manual
	}
	return rule.Requested
}
