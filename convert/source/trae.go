package source

var trae = &Tool{
	Name: "trae", Title: "Trae", Page: "https://www.w3cschool.cn/traedocs/rules-for-ai.html", Checked: "2027-01-02",
	Places:   []Place{{Path: ".trae/rules/", Suffixes: markdownFiles}},
	Modes:    "as Cursor where Cursor's keys are there, else always",
	mode:     asCursorOrAlways,
	globKeys: []string{"globs"},
}
