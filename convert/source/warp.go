package source

var warp = &Tool{
	Name: "warp", Title: "Warp", Page: "https://docs.warp.dev/agent-platform/warp-agents/rules", Checked: "2027-01-02",
	Places: []Place{{Path: "WARP.md", Whole: true}},
	Global: []Place{{Path: ".agents/AGENTS.md", Whole: true}},
}
