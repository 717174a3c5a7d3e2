package tools

import "dshrules/convert/source"

var goose = &source.Tool{
	Name: "goose", Title: "Goose", Checked: "2027-01-02",
	Page:   "https://github.com/block/goose/blob/main/documentation/docs/guides/context-engineering/using-goosehints.md",
	Places: []source.Place{{Path: ".goosehints", NoHeader: true, Syntax: source.AtImports}},
	Home:   []source.Place{{Path: ".config/goose/.goosehints", NoHeader: true, Syntax: source.AtImports}},
}
