package source

var qwen = &Tool{
	Name: "qwen", Title: "Qwen Code", Checked: "2027-01-02",
	Page:     "https://github.com/QwenLM/qwen-code/blob/main/packages/core/src/utils/rulesDiscovery.ts",
	Places:   append([]Place{{Path: "QWEN.md", Whole: true, imports: atImports}}, qwenFolder...),
	Global:   qwenFolder,
	Modes:    "`paths`: glob; else always",
	mode:     scopedBy("paths"),
	globKeys: []string{"paths"},
}

var qwenFolder = []Place{
	{Path: ".qwen/rules/", Suffixes: markdownFiles},
	{Path: ".qwen/QWEN.md", Whole: true, imports: atImports},
}
