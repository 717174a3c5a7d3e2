package source

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"dshrules/gitscan"
)

var gemini = &Tool{
	Name: "gemini", Title: "Gemini CLI", Checked: "2027-01-02",
	Page: "https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/utils/memoryDiscovery.ts",
	Places: []Place{
		{Path: ".gemini/GEMINI.md", Whole: true, imports: atImports},
		{Path: "GEMINI.md", Whole: true, imports: atImports},
	},
	Global:     []Place{{Path: ".gemini/GEMINI.md", Whole: true, imports: atImports}},
	Modes:      "always; also the files that `.gemini/settings.json` names in `context.fileName` or `contextFileName`",
	mismatches: geminiMismatches,
}

const geminiSettings = ".gemini/settings.json"

// geminiPlaces reads the extra file names from Gemini's settings, which may have comments.
func geminiPlaces(settings string) ([]Place, error) {
	var parsed struct {
		Context         struct{ FileName any }
		ContextFileName any
	}
	standard, err := hujson.Standardize([]byte(settings))
	if err == nil {
		err = json.Unmarshal(standard, &parsed)
	}
	if err != nil {
		return nil, fmt.Errorf("these settings may name rule files, but are not valid JSON: %w", err)
	}
	var places []Place
	for _, value := range []any{parsed.Context.FileName, parsed.ContextFileName} {
		names, isList := value.([]any)
		if !isList {
			names = []any{value}
		}
		for _, name := range names {
			if name, _ := name.(string); name != "" && !slices.Contains(nativeNames, path.Clean(name)) {
				places = append(places, Place{Path: path.Clean(name), Whole: true, imports: atImports, borrows: true})
			}
		}
	}
	return places, nil
}

func geminiMismatches(a *audit) {
	if a.Place.Path == ".gemini/GEMINI.md" {
		a.warn(1, "move it up, beside the .gemini folder", "Gemini CLI does not read GEMINI.md inside a project's .gemini folder")
	} else if a.mention.Text != "" {
		a.note(a.mention.Number, "put it in a code span", "Gemini CLI takes %s for an import, and replaces it with a comment", a.mention.Text)
	}
}

// readGeminiSettings teaches the locator the names in the settings. It returns
// the settings file itself only if that failed.
func (r *Reader) readGeminiSettings(e gitscan.File) []*File {
	base := strings.TrimSuffix(e.Path, geminiSettings)
	f := &File{Path: e.Path, Tool: gemini, Place: &Place{borrows: true}, Name: "settings", entry: e}
	if base != "" && !strings.HasSuffix(base, "/") || r.Skip != nil && r.Skip(f) != "" {
		return nil
	}
	err := r.readText(f)
	if err == nil && f.Skip == "" && strings.Contains(strings.ToLower(f.Text), "filename") {
		var places []Place
		places, err = geminiPlaces(f.Text)
		for i := range places {
			if r.Global {
				places[i].Path, places[i].RootOnly = ".gemini/"+places[i].Path, true
			}
		}
		r.locator.add(gemini, places, strings.TrimSuffix(base, "/"))
	}
	if err == nil {
		return nil
	}
	f.Text = "" // settings may hold keys
	f.fail(err)
	return []*File{f}
}
