package convert

import (
	"slices"

	"dshrules/convert/lists"
	"dshrules/convert/source"
)

// Leftover is a file or a folder that instructs another agent, and that DSH cannot be given.
type Leftover struct {
	Path  string `json:"path"`
	Tool  string `json:"tool"`
	Kind  string `json:"kind"`
	Files int    `json:"files"`
	// Instead says what DSH has for the purpose.
	Instead string `json:"instead"`
}

var leftoverKinds = map[source.Content]Leftover{
	source.Subagents: {Kind: "subagents", Instead: "DSH has one general subagent tool, and reads no such files. " +
		"For a specialised one, add a row of `@deepseek-ai/dsh-tool-subagent` with its own persona to DSH's config."},
	source.Hooks: {Kind: "hooks", Instead: "Nothing runs these in DSH. " +
		"Its plugins `@deepseek-ai/dsh-hooks-claude-code` and `@deepseek-ai/dsh-hooks-codex` run some command hooks."},
	source.MCPServers: {Kind: "MCP servers", Instead: "Add each server to DSH's config, as a row of `@deepseek-ai/dsh-mcp-client`."},
	source.IgnoreList: {Kind: "ignore rules", Instead: "These no longer protect their files: DSH has no ignore file, and its model can read them all."},
}

// leftovers lists what cannot come across by its kind, and then by folder.
func leftovers(candidates []source.Candidate) []Leftover {
	type place struct {
		path  string
		holds source.Content
	}
	places := lists.GroupBy(candidates, func(c source.Candidate) place { return place{c.PlacePath(), c.Holds} })
	slices.SortStableFunc(places, func(a, b []source.Candidate) int { return int(a[0].Holds - b[0].Holds) })
	return lists.Map(places, func(files []source.Candidate) Leftover {
		l := leftoverKinds[files[0].Holds]
		l.Path, l.Tool, l.Files = files[0].PlacePath(), files[0].Tool.Name, len(files)
		return l
	})
}
