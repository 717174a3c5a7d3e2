package source

var goose = &Tool{
	Name: "goose", Title: "Goose", Checked: "2027-01-02",
	Page:   "https://github.com/block/goose/blob/main/documentation/docs/guides/context-engineering/using-goosehints.md",
	Places: []Place{{Path: ".goosehints", Whole: true, imports: atImports}},
	Global: []Place{{Path: ".config/goose/.goosehints", Whole: true, imports: atImports}},
}
