package source

import (
	"slices"
	"strings"

	"dshrules/convert/work"
)

// reference is a place in a text that names another file.
type reference struct {
	start, end int // of what to replace
	target     string
	kind       referenceKind
}

type referenceKind int

const (
	link     referenceKind = iota // a Markdown link's destination
	mention                       // a tool's own way to name a file
	imported                      // the tool puts the file's text here
	atWord                        // "@name": an import if the file exists, and else prose
)

// importSyntax is a tool's way of naming files, beside Markdown links.
type importSyntax struct {
	find     func(prose string) []reference
	fromBase bool // paths start at the rule's folder, not the file's
}

var (
	atImports         = &importSyntax{find: findAtWords}
	labelledImports   = &importSyntax{find: findLabelled}
	kiroImports       = &importSyntax{find: findKiro, fromBase: true}
	copilotReferences = &importSyntax{find: findCopilotFiles}
	// Copilot's CLI expands "@file" and VS Code does not, so only an evident import counts.
	copilotImports = &importSyntax{find: func(prose string) []reference {
		return append(findCopilotFiles(prose), slices.DeleteFunc(findAtWords(prose), func(r reference) bool {
			return !isAlone(prose, r) || !strings.HasSuffix(r.target, ".md")
		})...)
	}}
)

var (
	atPattern         = work.Regexp(`(?:^|\s)(@([./~_\pL\pN][^\s\x00]*))`)
	labelledPattern   = work.Regexp(`(@\[[^\]\n]*\]\(([^)\s\x00]+)\))`)
	kiroPattern       = work.Regexp(`(#\[\[file:\s*([^\]\n\x00]+?)\s*\]\])`)
	copilotPattern    = work.Regexp(`(?:^|[\s(])(#file:([^\s)\x00]*[^\s)\x00.,;:]))`)
	definitionPattern = work.Regexp(`(?m)^ {0,3}\[[^\]^\n][^\]\n]*\]:[ \t]+(([^\s<\x00]+))[ \t]*(?:["'(].*)?$`)
)

// findAll turns matches into references: the first group is replaced, the second is the path.
func findAll(matches [][]int, prose string, kind referenceKind) (found []reference) {
	for _, m := range matches {
		found = append(found, reference{m[2], m[3], prose[m[4]:m[5]], kind})
	}
	return found
}

func findAtWords(prose string) []reference {
	if !strings.Contains(prose, "@") {
		return nil
	}
	found := findAll(atPattern().FindAllStringSubmatchIndex(prose, -1), prose, atWord)
	for i, r := range found {
		found[i].target = strings.TrimRight(r.target, `.,;:!?)"'*`)
		found[i].end -= len(r.target) - len(found[i].target)
	}
	return slices.DeleteFunc(found, func(r reference) bool { return r.target == "" })
}

func findLabelled(prose string) []reference {
	return findAll(labelledPattern().FindAllStringSubmatchIndex(prose, -1), prose, imported)
}

func findCopilotFiles(prose string) []reference {
	if !strings.Contains(prose, "#file:") {
		return nil
	}
	return findAll(copilotPattern().FindAllStringSubmatchIndex(prose, -1), prose, mention)
}

func findKiro(prose string) []reference {
	found := findAll(kiroPattern().FindAllStringSubmatchIndex(prose, -1), prose, mention)
	for i, r := range found {
		if isAlone(prose, r) && hasSuffix(r.target, []string{".md"}) {
			found[i].kind = imported
		}
	}
	return found
}

func isAlone(prose string, r reference) bool {
	before, after := strings.TrimRight(prose[:r.start], " \t"), strings.TrimLeft(prose[r.end:], " \t")
	return (before == "" || before[len(before)-1] == '\n') && (after == "" || after[0] == '\n')
}

// mayRefer is a quick test that spares most texts a second parse.
func mayRefer(text string, syntax *importSyntax) bool {
	return strings.Contains(text, "](") || strings.Contains(text, "]:") ||
		syntax != nil && (strings.Contains(text, "@") || strings.Contains(text, "file:"))
}

// findReferences returns those outside code, in order and without overlap.
func findReferences(prose string, syntax *importSyntax) []reference {
	found := findLinks(prose)
	if strings.Contains(prose, "]:") {
		found = append(found, findAll(definitionPattern().FindAllStringSubmatchIndex(prose, -1), prose, link)...)
	}
	if syntax != nil {
		found = append(found, syntax.find(prose)...)
	}
	slices.SortFunc(found, func(a, b reference) int { return a.start - b.start })
	end := 0
	return slices.DeleteFunc(found, func(r reference) bool {
		overlaps := r.start < end
		end = max(end, r.end)
		return overlaps
	})
}

const maxDestination = 1024

// findLinks finds each "](destination)", whose parentheses may nest.
func findLinks(prose string) (found []reference) {
	for at := 0; ; {
		next := strings.Index(prose[at:], "](")
		if next < 0 {
			return found
		}
		at += next + len("](")
		rest := prose[at:min(len(prose), at+maxDestination)]
		if inner, _, ok := strings.Cut(rest, ">)"); ok && rest[0] == '<' && !strings.ContainsAny(inner, "\n\x00") {
			found = append(found, reference{at + 1, at + len(inner), inner[1:], link})
			continue
		}
		depth := 0
		length := strings.IndexFunc(rest, func(c rune) bool {
			switch c {
			case '(':
				depth++
			case ')':
				depth--
			}
			return depth < 0 || depth > 2 || c <= ' '
		})
		if length > 0 && (depth < 0 || strings.HasPrefix(rest[length:], ` "`)) {
			found = append(found, reference{at, at + length, rest[:length], link})
		}
	}
}
