package tools

import "dshrules/convert/source"

var warp = &source.Tool{
	Name: "warp", Title: "Warp", Page: "https://docs.warp.dev/agent-platform/warp-agents/rules", Checked: "2027-01-02",
	Places: []source.Place{{Path: "WARP.md", NoHeader: true}},
	Home:   []source.Place{{Path: ".agents/AGENTS.md", NoHeader: true}},
}
