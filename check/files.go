package check

import (
	"fmt"
	"slices"
	"strings"

	"dshrules/convert"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var unreadable = &Check{
	Code: "unreadable", Severity: rule.Error,
	Doc: "A rule file cannot be read: its header is never closed, its bytes are not text, or it is past a limit. Its rule reaches no one.",
	Run: func(p *Pass) (findings []rule.Finding) {
		for _, f := range slices.Concat(p.Files, p.Natives, p.Own) {
			if f.Failure != nil && !f.IsSkill() {
				found := *f.Failure
				found.Message, found.Remedy = cutRemedy(found.Message)
				findings = append(findings, found)
			}
		}
		return findings
	},
}

// cutRemedy splits an error of the form "cause; remedy".
func cutRemedy(message string) (cause, remedy string) {
	if at := strings.LastIndex(message, "; "); at > 0 {
		return message[:at], message[at+2:]
	}
	return message, "repair the file"
}

var invalidSkill = &Check{
	Code: "invalid-skill", Severity: rule.Error,
	Doc: "DSH would drop a skill of your own in `.dsh/skills`, and say nothing. A skill needs a YAML header with a kebab-case name and a description.",
	Run: func(p *Pass) (findings []rule.Finding) {
		for _, f := range p.Own {
			if !f.IsSkill() || f.Skip != "" {
				continue
			}
			if err := source.ValidateSkill(f.Text); err != nil {
				findings = append(findings, rule.Finding{
					Path: f.Path, Message: "DSH drops this skill: " + err.Error(),
					Remedy: `open it with a header such as name: "my-skill" and description: "When to use it", with the quotes`,
				})
			}
		}
		return findings
	},
}

var brokenLink = &Check{
	Code: "broken-link", Severity: rule.Warning,
	Doc: "A link, an import, a symlink or an override in the config names a file that is missing, private or outside the repository.",
	Run: func(p *Pass) (findings []rule.Finding) {
		known := map[string]bool{}
		for _, f := range slices.Concat(p.Files, p.Natives, p.Own) {
			known[f.Path] = true
			for _, broken := range f.Broken {
				broken.Remedy = "point it at a file of the repository, or remove it"
				findings = append(findings, broken)
			}
		}
		for name, override := range p.Config.Overrides {
			if !known[name] && !p.IsMigrated() {
				findings = append(findings, rule.Finding{
					Path: convert.ConfigPath, Line: override.Line, Message: fmt.Sprintf("the override for %q names no rule file", name),
					Remedy: "write the path as `dshrules scan` shows it, or remove the override",
				})
			}
		}
		return findings
	},
}

var toolMismatch = &Check{
	Code: "tool-mismatch", Severity: rule.Warning,
	Doc: "The rule's own tool ignores the file, or applies it otherwise than it is written; dshrules follows what it evidently means. " +
		"It is a note where the evidence is thin or only prose is affected.",
	Run: func(p *Pass) []rule.Finding { return p.Mismatches() },
}

var tooLong = &Check{
	Code: "too-long", Severity: rule.Warning,
	Doc: "The rule or its description is longer than its own tool reads, counted in that tool's unit.",
	Run: func(p *Pass) (findings []rule.Finding) {
		for _, f := range p.rules() {
			report := func(what string, line int, text string, limit source.Limit) {
				if size, unit := limit.Measure(text); limit.Size > 0 && size > limit.Size {
					findings = append(findings, rule.Finding{
						Path: f.Path, Line: line, Key: what, Remedy: "shorten it, or split it",
						Message: fmt.Sprintf("the %s has %s %s, and %s's limit is %s", what, convert.Number(size), unit, f.Tool.Title, convert.Number(limit.Size)),
					})
				}
			}
			text := f.Text
			for _, im := range f.Imports {
				text += im.Text
			}
			report("rule", 1, text, f.Tool.Limit)
			report("description", f.Header.Get("description").Line, f.Description, f.Tool.DescriptionLimit)
		}
		return findings
	},
}

var notLoaded = &Check{
	Code: "not-loaded", Severity: rule.Warning,
	Doc: "After `dshrules migrate`, a rule file of another tool is new or has changed, and its text is not in `.dsh`. DSH never sees it.",
	Run: func(p *Pass) (findings []rule.Finding) {
		for _, a := range p.Accounts {
			if !p.IsMigrated() || !a.IsPending() {
				continue
			}
			f := rule.Finding{
				Path: a.Path, Message: "nothing loads this rule in DSH, since the repository has migrated",
				Remedy: "run `dshrules migrate` to bring it in, or exclude it in " + convert.ConfigPath,
			}
			if record, ok := p.Config.Migrated[a.Path]; ok {
				f.Message, f.Remedy = "this file has changed since it was migrated, and DSH does not see the change", "make the change in "+record.To+" too"
			}
			findings = append(findings, f)
		}
		return findings
	},
}
