package source

var zed = &Tool{
	Name: "zed", Title: "Zed", Page: "https://github.com/zed-industries/zed/blob/main/docs/src/ai/instructions.md", Checked: "2027-01-02",
	Places: []Place{{Path: ".rules", Whole: true, RootOnly: true}, {Path: "AGENT.md", Whole: true, RootOnly: true}},
	Global: []Place{{Path: ".config/zed/AGENTS.md", Whole: true}, {Path: "AppData/Roaming/Zed/AGENTS.md", Whole: true}},
}
