package migrate

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dshrules/convert"
	"dshrules/convert/dsh"
	"dshrules/convert/emit"
	"dshrules/convert/lazy"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/words"
)

var (
	// genericNames say only that a file holds rules.
	genericNames = strings.Fields("rules instructions guidelines agent agents gemini hints airules global-rules user-guidelines")
	// reserved are device names on Windows, and commands that a skill's name would hide.
	reserved = lazy.Regexp(`^(con|prn|aux|nul|com\d|lpt\d|rules|prompt|compact|plan|goal|model)$`)
)

const maxNameLength = 64

// name gives each rule a plain name, or its id, which has the tool's name, where
// that is taken. It returns the rules to write, and every rule's path by id.
func name(p *convert.Plan, edited map[string]string, adopted []Adoption) (rules []rule.Rule, paths map[string]string) {
	fileOf := map[string]source.Candidate{}
	for _, a := range slices.Backward(p.Accounts) {
		if a.NeedsWriting() {
			fileOf[a.Group.ID] = a.Candidate
		}
	}
	plain, uses := map[string]string{}, map[string]int{}
	for _, r := range p.Rules {
		plain[r.ID] = plainName(p, r, fileOf[r.ID])
		uses[plain[r.ID]]++
		uses[r.ID]++
	}
	isAdopted := func(name string) bool {
		return slices.ContainsFunc(adopted, func(a Adoption) bool { return a.Path == name })
	}
	paths = map[string]string{}
	for _, r := range p.Rules {
		id := r.ID
		if paths[id] = edited[id]; paths[id] != "" {
			continue
		}
		if r.ID = plain[id]; r.ID == "" || uses[r.ID] > 1 || !isFree(p, r) || isAdopted(emit.Path(r)) {
			r.ID = id
		}
		for n := 2; !isFree(p, r) || isAdopted(emit.Path(r)); n++ {
			r.ID = id + "-" + words.Number(n)
		}
		rules, paths[id] = append(rules, r), emit.Path(r)
	}
	return rules, paths
}

func plainName(p *convert.Plan, r rule.Rule, f source.Candidate) string {
	own := f.Name
	if !strings.HasSuffix(f.Place.Path, "/") && slices.Contains(genericNames, rule.Slug(own)) {
		own = ""
	}
	name := strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFC.String(f.Base+" "+own)), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c)
	}), "-")
	switch {
	case name == "":
		return p.Options.Layout.Name
	case len(name) > maxNameLength || reserved().MatchString(name) || r.Mode.IsOnDemand() && rule.Slug(name) != name:
		return ""
	}
	return name
}

// isFree reports whether a rule's name is unused, or used by this same rule's
// file from a run that was interrupted.
func isFree(p *convert.Plan, r rule.Rule) bool {
	if text := ownText(p, emit.Path(r)); text != "" {
		return withoutReferences(text) == withoutReferences(emit.Plain(r))
	}
	hidesSkill := r.Mode.IsOnDemand() && len(p.Tree.Under(".agents/skills/"+r.ID)) > 0
	return !hidesSkill && !slices.ContainsFunc(p.Own.Docs, func(f *source.Doc) bool {
		return strings.EqualFold(f.Name, r.ID) || dsh.IsSkill(f.Candidate) && strings.Trim(f.Header.Get("name").Value, `"'`) == r.ID
	})
}

func ownText(p *convert.Plan, name string) string {
	if i, found := slices.BinarySearchFunc(p.Own.Docs, name, func(f *source.Doc, name string) int { return strings.Compare(f.Path, name) }); found {
		return p.Own.Docs[i].File.Text
	}
	return ""
}
