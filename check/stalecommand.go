package check

import (
	"fmt"
	"slices"
	"strings"

	"dshrules/check/tasks"
	"dshrules/convert/finding"
	"dshrules/convert/lazy"
	"dshrules/convert/markdown"
	"dshrules/convert/parallel"
	"dshrules/convert/source"
	"dshrules/convert/textfile"
)

var staleCommand = &Check{
	Code: "stale-command", Severity: finding.Warning,
	Doc: "The text has the model run a script of npm, pnpm, yarn or bun, or a target of make or just, that no file of the repository defines. " +
		"A script of any workspace package counts.",
	Run: func(p *Pass) []finding.Finding {
		defined := tasks.In(p.Tree)
		return slices.Concat(parallel.Map(p.proseInForce(), func(t prose) []finding.Finding { return staleCommandsIn(t, defined) })...)
	},
}

var shells = []string{"", "sh", "bash", "zsh", "shell", "console", "powershell", "pwsh", "cmd", "bat", "shellscript"}

func staleCommandsIn(t prose, defined *tasks.Index) []finding.Finding {
	var findings []finding.Finding
	lines := textfile.LineCounter(t.Text)
	sound := 0
	elsewhere := 0 // the block that has left the repository with cd
	for _, s := range t.snippets() {
		if !slices.Contains(shells, s.Language) || s.Block > 0 && s.Block == elsewhere {
			continue
		}
		calls, leaves := defined.CallsIn(s.In(t.Text))
		if leaves {
			elsewhere = s.Block
		}
		for _, call := range calls {
			if defined.Has(call) {
				sound++
				continue
			}
			if isHedgedCommand(s, t.Text) || placeholderName().MatchString(call.Name) {
				continue
			}
			f := finding.Finding{
				Path: t.Path, Line: lines(s.Start), Key: call.Name, Remedy: "correct the name, or take the command out",
				Message: fmt.Sprintf("no %s defines the %s %q", call.Runner.File, call.Runner.Noun, call.Name),
			}
			if nearest := defined.Nearest(call); nearest != "" {
				f.Message += fmt.Sprintf("; the nearest is %q", nearest)
			}
			findings = append(findings, f)
		}
	}
	// A skill with no more commands that work than that do not was written for any project.
	if t.doc.Holds != source.Rules && len(findings) > max(sound, 1) {
		return nil
	}
	return findings
}

// offered is said of a command that is only one of several that a project may have.
var offered = lazy.Regexp(`(?i)\b(if|unless|or|optional\w*|equivalent|whichever|add|no|not|never|don'?t|future|planned)\b|如果|若|或|不要|禁止|没有`)

func isHedgedCommand(s markdown.Snippet, text string) bool {
	around := sentenceOf(s, text)
	if s.Block > 0 {
		_, comment, _ := strings.Cut(s.Line, "#")
		around = comment + " " + codeSpan().ReplaceAllString(s.Lead, "")
	}
	return offered().MatchString(around) || anExample().MatchString(around+" "+s.Heading)
}
