package dedup

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"dshrules/convert/lazy"
)

// The judgements here are by word lists, and err towards keeping text.

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func allIn(words []string, lists ...[]string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		return !slices.ContainsFunc(lists, func(list []string) bool { return slices.Contains(list, word) })
	})
}

func anyIn(words, list []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
}

var (
	ruleWords = strings.Fields(`md rule rules instruction instructions guide guides guidelines guidance context conventions
		cursorrules windsurfrules clinerules`)
	fileWords = strings.Fields(`agent agents ai assistant assistants project repository repo workspace for the and of coding code cli
		claude gemini copilot github cursor windsurf cline kiro roo junie qwen warp custom`)
	pointerWords = strings.Fields(`see read follow refer use consult check load import open please to in at on from a an all any
		this these its it is are be can found live lives located defined kept root file first full complete details more
		information shared canonical main source truth single as well here you should must always before starting work doing anything`)
	qualifierWords = strings.Fields("never always not don t dont avoid forbidden deprecated legacy only except")
)

// isGeneric reports whether a title only says that this is a rule file, as "CLAUDE.md" does.
func isGeneric(title string) bool {
	words := wordsOf(title)
	return len(words) > 0 && allIn(words, ruleWords, fileWords)
}

func namesRules(title string) bool { return isGeneric(title) || anyIn(wordsOf(title), ruleWords) }

// qualifies reports whether a title changes the meaning of what is under it.
func qualifies(title string) bool { return anyIn(wordsOf(title), qualifierWords) }

// leadsOn reports whether a section's text speaks of what comes after it.
func leadsOn(canon []byte) bool {
	tail := canon[bytes.LastIndexByte(canon, 0)+1:]
	return bytes.HasSuffix(tail, []byte(":")) || bytes.Contains(tail, []byte("following")) || bytes.Contains(tail, []byte("below"))
}

var (
	bannerOpening = lazy.Regexp(`(?i)^\W*((note|warning|important)\W+)?(do not edit\W+)?(this (file )?(is|was|has been) )?` +
		`(auto-?|automatically )?generated(\W*$| file\b| by | from | with |\W+do not edit)`)
	bannerSentence = lazy.Regexp(`(?i)^\W*$|generat|overwritten|(do not|don't) (edit|modify)( (it|this file))?( (directly|manually|by hand))?\W*$`)
	sentenceEnd    = lazy.Regexp(`[.!;]\s`)
)

// isBanner knows a generator's notice, where it says nothing else.
func isBanner(text string) bool {
	if !strings.Contains(text, "enerated") && !strings.Contains(text, "ENERATED") || !bannerOpening().MatchString(text) {
		return false
	}
	return !slices.ContainsFunc(sentenceEnd().Split(text, -1), func(s string) bool { return !bannerSentence().MatchString(s) })
}

var (
	linkPattern = lazy.Regexp(`\[([^\]]*)\]\(([^)#]*)\)`)
	pathPattern = lazy.Regexp(`[\w./~-]*(\.\w+|/\w+)`)
)

// pointsAt returns the files that a text names, if it does nothing but name them.
func (d *Document) pointsAt() (names []string) {
	if !strings.Contains(d.brief, ".") {
		return nil
	}
	rest := pathPattern().ReplaceAllStringFunc(linkPattern().ReplaceAllString(d.brief, "$1 $2"), func(name string) string {
		names = append(names, path.Clean(name))
		return " "
	})
	if !allIn(wordsOf(rest), pointerWords, ruleWords, fileWords) {
		return nil
	}
	return names
}
