package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"dshrules/convert/config"
	"dshrules/convert/dsh"
	"dshrules/convert/emit"
	"dshrules/convert/finding"
	"dshrules/convert/rule"
	"dshrules/convert/words"
	"dshrules/gitscan"
)

// OverBudget is the check that convert and migrate run too.
var OverBudget = &Check{
	Code: "over-budget", Severity: finding.Warning,
	Doc: "DSH or a loader would leave text out: always-on rules past 65,536 bytes, a scoped rule past 24,000, " +
		"AGENTS.md and CLAUDE.md past DSH's 65,536, or a skill past 50,000. For the `rules` target it also names, at the path " +
		"`.dsh/rules`, what the community loader dsh-loulan-rules would leave out.",
	Run: func(p *Pass) []finding.Finding {
		return slices.Concat(overRuleBudgets(p), overNativeBudget(p), overLoulanBudget(p))
	},
}

func overRuleBudgets(p *Pass) (findings []finding.Finding) {
	report := func(r rule.Rule, remedy, format string, budget int) {
		findings = append(findings, finding.Finding{
			Path: r.Sources[0].Path, Key: format, Remedy: remedy,
			Message: fmt.Sprintf(format, r.ID, words.Number(len(r.Body)), words.Number(budget)),
		})
	}
	loaded := p.Loaded
	_, omitted := dsh.FitAlways(loaded)
	for _, r := range omitted {
		report(r, "give some always-on rules globs or a description, or shorten them",
			"the plugin leaves out %s (%s bytes), and only names it: always-on rules are past %s bytes", dsh.AlwaysBudget)
	}
	for _, r := range loaded {
		if r.Mode == rule.Glob && len(r.Body) > dsh.TouchBudget {
			report(r, "split the rule", "the plugin leaves out %s (%s bytes), and only names it: it attaches at most %s bytes for a file", dsh.TouchBudget)
		} else if r.Mode.IsOnDemand() && len(r.Body) > dsh.SkillBudget {
			report(r, "split the rule", "DSH cuts the middle out of the skill %s (%s bytes): its limit is %s", dsh.SkillBudget)
		}
	}
	return findings
}

func overNativeBudget(p *Pass) (findings []finding.Finding) {
	for _, n := range p.Natives {
		verb := map[dsh.Delivery]string{dsh.Omitted: "leaves out all of", dsh.Truncated: "cuts the end off"}[n.Delivery]
		if verb != "" && !n.IsRepeat {
			findings = append(findings, finding.Finding{
				Path: n.Path, Key: verb, Remedy: "shorten them, or move parts into scoped rules",
				Message: fmt.Sprintf("DSH %s %s (%s bytes): a folder's AGENTS.md and CLAUDE.md get %s bytes together",
					verb, n.Path, words.Number(len(n.File.Text)), words.Number(dsh.NativeBudget)),
			})
		}
	}
	return findings
}

// The arithmetic of dsh-loulan-rules 0.1.0, which sends every file in .dsh/rules whole.
const (
	loulanBudget    = 65536
	loulanFileLimit = 262144
	loulanFrame     = 1507
	loulanPerFile   = 16
	loulanNotice    = 56
	loulanSeparator = 3

	maxNames = 40 // in one message
)

type loulanFile struct {
	path string
	cost int
}

// newLoulanFile counts a byte for each closing tag in the text, which the loader escapes.
func newLoulanFile(path string, size int, text string) loulanFile {
	return loulanFile{path, loulanPerFile + len(path) + size + strings.Count(text, "</system-reminder>")}
}

func overLoulanBudget(p *Pass) []finding.Finding {
	if p.Target != config.Rules {
		return nil
	}
	var files []loulanFile
	for _, r := range p.Rules {
		if !r.Mode.IsOnDemand() {
			files = append(files, newLoulanFile(emit.Path(r), emit.GeneratedSize(r), r.Body))
		}
	}
	for _, f := range p.Own.Docs {
		if entry, _ := p.Tree.Lookup(f.Path); !dsh.IsSkill(f.Candidate) && entry.Kind == gitscan.Regular {
			data, err := p.Tree.Read(entry, loulanFileLimit)
			if err != nil {
				data = make([]byte, loulanFileLimit+1)
			}
			text := strings.ToValidUTF8(string(data), "\ufffd")
			files = append(files, newLoulanFile(f.Path, len(text), text))
		}
	}
	omitted := loulanOmits(files)
	if len(omitted) == 0 {
		return nil
	}
	names := strings.ReplaceAll(strings.Join(omitted[:min(len(omitted), maxNames)], ", "), dsh.RulesDir+"/", "")
	if len(omitted) > maxNames {
		names += fmt.Sprintf(" and %d more", len(omitted)-maxNames)
	}
	return []finding.Finding{{
		Path: dsh.RulesDir, Key: "loulan",
		Message: fmt.Sprintf("dsh-loulan-rules, which sends every file here whatever its scope, would leave out %d of %d: %s",
			len(omitted), len(files), names),
		Remedy: "load them with dshrules-loader, and turn this off with `checks: {over-budget: {.dsh/rules: off}}` in " + config.Path,
	}}
}

func loulanOmits(files []loulanFile) (omitted []string) {
	order := make(map[string][]uint16, len(files)) // JavaScript sorts by UTF-16 units
	for _, f := range files {
		order[f.path] = utf16.Encode([]rune(f.path))
	}
	slices.SortFunc(files, func(a, b loulanFile) int { return slices.Compare(order[a.path], order[b.path]) })
	size := loulanFrame
	omit := func(f loulanFile) {
		if size += len(f.path) + loulanSeparator; omitted == nil {
			size += loulanNotice - loulanSeparator
		}
		omitted = append(omitted, f.path)
	}
	var kept []loulanFile
	for _, f := range files {
		if size+f.cost > loulanBudget {
			omit(f)
		} else {
			kept, size = append(kept, f), size+f.cost
		}
	}
	for _, f := range slices.Backward(kept) {
		if size > loulanBudget {
			size -= f.cost
			omit(f)
		}
	}
	return omitted
}
