package tools

import "dshrules/convert/source"

var trae = &source.Tool{
	Name: "trae", Title: "Trae", Page: "https://www.w3cschool.cn/traedocs/rules-for-ai.html", Checked: "2027-01-02",
	Places:   []source.Place{{Path: ".trae/rules/", Suffixes: markdownFiles}},
	ModeDoc:  "as Cursor where Cursor's keys are there, else always",
	Mode:     asCursorOrAlways,
	GlobKeys: []string{"globs"},
}
