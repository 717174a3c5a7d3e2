package source

var goose = &Tool{
	Name: "goose", Title: "Goose", Checked: "2027-01-02",
	Page:   "https://github.com/block/goose/blob/main/crates/goose/src/hints/import_files.rs",
	Places: []Place{{Path: ".goosehints", Whole: true, imports: atImports}},
	Global: []Place{{Path: ".config/goose/.goosehints", Whole: true, imports: atImports}},
}
