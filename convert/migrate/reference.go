package migrate

import (
	"path"
	"strings"

	"dshrules/convert"
	"dshrules/convert/config"
	"dshrules/convert/lazy"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// pathWord matches what may be a file's name, with a link's opening or an "@" before it.
var pathWord = lazy.Regexp(`(\]\(|@)?([\pL\pN_./~%-]*\.[\pL\pN_./%-]*[\pL\pN])`)

// rewriteReferences points each mention of a migrated source at its new file.
func rewriteReferences(p *convert.Plan, rules []rule.Rule, migrated map[string]config.Migrated) []rule.Rule {
	files := map[string]source.Candidate{}
	for _, f := range p.Accounts {
		files[f.Path] = f.Candidate
	}
	for i, r := range rules {
		from := files[r.Sources[0].Path]
		rules[i].Body = pathWord().ReplaceAllStringFunc(r.Body, func(word string) string {
			name := strings.TrimPrefix(strings.TrimPrefix(word, "]("), "@")
			// A bare "GEMINI.md" or "testing.md" in prose may mean the tool, or another file.
			if name == word && !strings.Contains(name, "/") && !strings.HasSuffix(name, ".mdc") && !strings.HasSuffix(name, ".instructions.md") {
				return word
			}
			clean := strings.TrimPrefix(strings.ReplaceAll(name, "%20", " "), "~/")
			for _, start := range []string{"", from.Base, path.Dir(from.Path), path.Join(from.Base, from.Place.Path)} {
				old := strings.TrimPrefix(path.Join(start, clean), "/")
				if to := migrated[old].To; to != "" && !files[old].Place.HasOtherUse {
					return strings.TrimSuffix(word, name) + p.Tree.Spell(to)
				}
				if _, exists := p.Tree.Lookup(old); exists {
					break
				}
			}
			return word
		})
	}
	return rules
}

// withoutReferences lets two texts compare equal wherever their references point.
func withoutReferences(text string) string { return pathWord().ReplaceAllString(text, "") }
