package tools

import "dshrules/convert/source"

var qwen = &source.Tool{
	Name: "qwen", Title: "Qwen Code", Checked: "2027-01-02",
	Page:     "https://github.com/QwenLM/qwen-code/blob/main/packages/core/src/utils/rulesDiscovery.ts",
	Places:   append([]source.Place{{Path: "QWEN.md", NoHeader: true, Syntax: source.AtImports}}, qwenFolder...),
	Home:     qwenFolder,
	ModeDoc:  "`paths`: glob; else always",
	Mode:     scopedBy("paths"),
	GlobKeys: []string{"paths"},
}

var qwenFolder = []source.Place{
	{Path: ".qwen/rules/", Suffixes: markdownFiles},
	{Path: ".qwen/QWEN.md", NoHeader: true, Syntax: source.AtImports},
}
