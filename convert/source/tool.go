// Package source finds and reads the rule files of other coding agents. All
// knowledge of their formats is here: one file for each tool.
package source

import (
	"slices"
	"unicode/utf16"

	"dshrules/convert/rule"
)

// Tools lists every tool. Where two claim a path, the first has it.
var Tools = []*Tool{
	cursor, copilot, windsurf, cline, kiro, roo, gemini, junie,
	claude, continueDev, amazonQ, augment, trae, kilo, jetBrains, antigravity, zed, qwen, warp, goose, firebase,
}

// Tool declares where one tool keeps its rules, and what their headers mean.
type Tool struct {
	Name    string // in flags, ids and output
	Title   string
	Page    string // the vendor's own account of the format
	Checked string // when the declaration was compared with it

	Places []Place
	Global []Place // below the home folder

	// Modes says in words what mode does. A tool with neither has no header.
	Modes string
	// mode returns byFields to let the globs and the description decide.
	mode        func(Header) rule.Mode
	globKeys    []string
	describeKey string // "description" unless set
	anchoring   rule.Anchoring
	everywhere  []string // patterns that mean "always"

	Limit, DescriptionLimit Limit
	// strayFiles is the severity of a wrong suffix, where other tools share the folder.
	strayFiles rule.Severity
	mismatches func(*audit)
}

// Place is a file, or a folder where Path ends in a slash, that holds rules.
// A "*" in Path stands for the name of one of the tool's agent modes.
type Place struct {
	Path     string
	Suffixes []string // of the files in a folder; none means any
	Except   []string // subfolders with other things than rules
	Needs    string   // a folder without which the place is not this tool's
	RootOnly bool
	Whole    bool // no header, and so no way to state a scope

	imports *importSyntax
	borrows bool // the file has a life of its own, such as a README that a setting names
}

// Limit is how much of one rule a tool reads.
type Limit struct {
	Size       int
	Characters bool // UTF-16 units, where the tool does not count bytes
}

// Measure returns a text's size in the limit's unit.
func (l Limit) Measure(text string) (size int, unit string) {
	if !l.Characters {
		return len(text), "bytes"
	}
	for _, c := range text {
		size += utf16.RuneLen(c)
	}
	return size, "characters"
}

var markdownFiles = []string{".md"}

// Names lists the tools' names.
func Names() []string {
	names := make([]string, len(Tools))
	for i, t := range Tools {
		names[i] = t.Name
	}
	return names
}

// byFields is glob with globs, else requested with a description, else manual.
const byFields rule.Mode = ""

// byKeyword reads a key whose value names the mode. An unknown one is never always.
func byKeyword(key string, modes map[string]rule.Mode, absent func(Header) rule.Mode) func(Header) rule.Mode {
	return func(h Header) rule.Mode {
		f := h.Get(key)
		if f.isEmpty() {
			return absent(h)
		}
		word := f.word()
		for keyword, mode := range modes {
			if plain(keyword) == word {
				return mode
			}
		}
		return byFields
	}
}

// scopedBy is always unless one of the keys holds globs.
func scopedBy(keys ...string) func(Header) rule.Mode {
	return func(h Header) rule.Mode {
		if len(h.Get(keys...).patterns()) > 0 {
			return rule.Glob
		}
		return rule.Always
	}
}

// asCursorOrAlways follows Cursor where the header has Cursor's keys.
func asCursorOrAlways(h Header) rule.Mode {
	if slices.ContainsFunc([]string{"alwaysApply", "globs", "description"}, func(key string) bool { return h.Get(key).Line > 0 }) {
		return cursorMode(h)
	}
	return rule.Always
}
