package tools

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"dshrules/convert/dsh"
	"dshrules/convert/lazy"
	"dshrules/convert/source"

	"github.com/tailscale/hujson"
)

var gemini = &source.Tool{
	Name: "gemini", Title: "Gemini CLI", Checked: "2027-01-02",
	Page: "https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/utils/memoryDiscovery.ts",
	Places: []source.Place{
		{Path: ".gemini/GEMINI.md", NoHeader: true, Syntax: source.AtImports},
		{Path: "GEMINI.md", NoHeader: true, Syntax: source.AtImports},
	},
	Home:     []source.Place{{Path: ".gemini/GEMINI.md", NoHeader: true, Syntax: source.AtImports}},
	ModeDoc:  "always; also the files that `.gemini/settings.json` names in `context.fileName` or `contextFileName`",
	Settings: []source.Settings{{Path: ".gemini/settings.json", Read: geminiPlaces}},
	Audit:    geminiAudit,
}

// geminiPlaces reads the extra file names from Gemini's settings, which may have comments.
func geminiPlaces(settings string) ([]source.Place, error) {
	if !strings.Contains(strings.ToLower(settings), "filename") {
		return nil, nil
	}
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
	var places []source.Place
	for _, value := range []any{parsed.Context.FileName, parsed.ContextFileName} {
		names, isList := value.([]any)
		if !isList {
			names = []any{value}
		}
		for _, name := range names {
			if name, _ := name.(string); name != "" && !slices.Contains(dsh.NativeNames, path.Clean(name)) {
				places = append(places, source.Place{Path: path.Clean(name), NoHeader: true, Syntax: source.AtImports, HasOtherUse: true})
			}
		}
	}
	return places, nil
}

func geminiAudit(a *source.Audit) {
	if a.Place.Path == ".gemini/GEMINI.md" {
		a.Warn(1, "move it up, beside the .gemini folder", "Gemini CLI does not read GEMINI.md inside a project's .gemini folder")
		return
	}
	for _, ref := range a.Body.References {
		isProse := ref.Kind == source.AtWord && ref.Target == "" && ref.Err == nil
		if isProse && ref.In == a.File.Path && geminiImport().MatchString(ref.Typed) {
			a.Note(ref.Line, "put it in a code span", "Gemini CLI takes %s for an import, and replaces it with a comment", ref.Typed)
			return
		}
	}
}

var geminiImport = lazy.Regexp(`^@[A-Za-z]`)
