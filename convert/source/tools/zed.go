package tools

import "dshrules/convert/source"

var zed = &source.Tool{
	Name: "zed", Title: "Zed", Page: "https://github.com/zed-industries/zed/blob/main/docs/src/ai/instructions.md", Checked: "2027-01-02",
	Places: []source.Place{{Path: ".rules", NoHeader: true, RootOnly: true}, {Path: "AGENT.md", NoHeader: true, RootOnly: true}},
	Home:   []source.Place{{Path: ".config/zed/AGENTS.md", NoHeader: true}, {Path: "AppData/Roaming/Zed/AGENTS.md", NoHeader: true}},
}
