package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"dshrules/convert/rule"
)

// Scope says when a file's rule applies.
type Scope struct {
	Mode           rule.Mode
	Globs, Exclude []string
	Description    string
	Patterns       []rule.Pattern // as typed; none where the mode takes no globs
}

// Override replaces what a file's header says.
type Override struct {
	Mode  rule.Mode
	Globs []string // relative to the root
	Line  int      // in the config
}

func (f *File) readScope(override Override) error {
	h, t := f.Header, f.Tool
	f.Mode = rule.Always
	f.Description = h.Get(cmp.Or(t.describeKey, "description"), "description").sentence()
	var typed []Line
	switch {
	case f.AgentMode != "":
		f.Mode = rule.Requested
	case f.IsSkill() && h.Get("disable-model-invocation").isTrue():
		f.Mode = rule.Manual
	case f.IsSkill():
		f.Mode = rule.Requested
	case f.Place == ownRule:
		f.Mode, typed = t.mode(h), h.Get(t.globKeys...).exactPatterns()
	case t.mode != nil && !f.Place.Whole && f.Place != claudeImport:
		f.Mode, typed = t.mode(h), h.Get(t.globKeys...).patterns()
	}
	anchoring, base, everywhere := t.anchoring, f.Base, t.everywhere
	if override.Globs != nil {
		f.Mode, typed, anchoring, base, everywhere = rule.Glob, nil, rule.BySlash, "", nil
		for _, list := range override.Globs {
			for _, text := range rule.SplitPatterns(list) {
				typed = append(typed, Line{Text: text, Number: 1})
			}
		}
	}
	if f.Mode = cmp.Or(override.Mode, f.Mode); f.Mode == rule.Glob || f.Mode == byFields {
		if err := f.readGlobs(typed, anchoring, base); err != nil {
			return err
		}
		f.settleMode(everywhere)
	}
	if f.Mode == rule.Always && f.Base != "" {
		f.Mode, f.Globs = rule.Glob, []string{rule.Everything(f.Base)}
	}
	return nil
}

// maxGlobs bounds a file's globs together, as the limit on expansions does each.
const maxGlobs = 16384

func (f *File) readGlobs(typed []Line, anchoring rule.Anchoring, base string) error {
	unreadable := false
	for _, line := range typed {
		p := rule.ParsePattern(line.Text, anchoring, base)
		p.Line = line.Number
		if errors.Is(p.Err, rule.ErrGlobLimit) {
			return &problem{p.Line, fmt.Sprintf("the glob %.60q is %v; use fewer braces", p.Text, p.Err)}
		}
		unreadable = unreadable || p.Err != nil
		f.Patterns, f.Globs, f.Exclude = append(f.Patterns, p), append(f.Globs, p.Globs...), append(f.Exclude, p.Exclude...)
		if len(f.Globs)+len(f.Exclude) > maxGlobs {
			return &problem{p.Line, "the globs are past the limit of 16,384 expansions in one file; use fewer"}
		}
	}
	if len(f.Globs) == 0 && len(f.Exclude) > 0 && !unreadable {
		f.Globs = []string{rule.Everything(base)}
	}
	if len(f.Globs) > 1 {
		f.Globs = rule.Union(f.Globs, nil)
	}
	return nil
}

// settleMode decides a mode that rests on globs. One without any is never always.
func (f *File) settleMode(everywhere []string) {
	switch {
	case len(f.Exclude) == 0 && slices.ContainsFunc(f.Patterns, func(p rule.Pattern) bool { return slices.Contains(everywhere, p.Text) }):
		f.Mode, f.Globs, f.Patterns = rule.Always, nil, nil
	case len(f.Globs) > 0:
		f.Mode = rule.Glob
	case f.Description != "":
		f.Mode, f.Exclude = rule.Requested, nil
	default:
		f.Mode, f.Exclude = rule.Manual, nil
	}
}
