package write

import (
	"slices"

	"dshrules/convert/config"
	"dshrules/convert/emit"
	"dshrules/convert/lists"
	"dshrules/convert/rule"
)

// SourceState is what has become of a file that earlier output was made from.
type SourceState int

// The states.
const (
	// Settled is a source that was read, or that someone deleted while keeping its tool.
	Settled SourceState = iota
	// OutOfReach is one that failed, dangles or is not checked out. Its output stays as it is.
	OutOfReach
	// ToolGone is one whose tool is not selected, or has no rule file left. That may be
	// a slip, or a team that has moved to DSH, so dropping its text takes --force.
	ToolGone
)

// Want is the output that the sources call for.
type Want struct {
	Target  config.Target
	Rules   []rule.Rule
	StateOf func(rule.Source) SourceState
	// HasSources is false where there is nothing to make even an empty manifest of.
	HasSources bool
}

// Earlier is a rule of earlier output, as far as its mark or its manifest tells.
type Earlier struct {
	ID      string
	Sources []rule.Source
	Seal    string
}

// EarlierIn returns the rule that a generated file was made from.
func EarlierIn(g emit.Generated) Earlier { return Earlier{g.ID(), g.Mark.Sources, g.Mark.Seal} }

// EarlierOf returns a rule of a stored manifest.
func EarlierOf(e emit.Entry) Earlier { return Earlier{e.ID, e.Sources, e.Seal} }

// Judge decides what may become of the rules of earlier output.
type Judge struct {
	stateOf func(rule.Source) SourceState
	wanted  map[rule.Source][]rule.Rule
}

// Judge returns the judge for this output.
func (w Want) Judge() Judge {
	j := Judge{w.StateOf, make(map[rule.Source][]rule.Rule, len(w.Rules))}
	for _, r := range w.Rules {
		for _, s := range r.Sources {
			j.wanted[s] = append(j.wanted[s], r)
		}
	}
	return j
}

// Obstacle returns the source that keeps an earlier rule from being replaced or removed, and its state.
// Every source counts: any of them may have given the rule its text or a part of its scope.
func (j Judge) Obstacle(e Earlier) (rule.Source, SourceState) {
	if s, ok := j.sourceIn(OutOfReach, e); ok {
		return s, OutOfReach
	}
	if s, ok := j.sourceIn(ToolGone, e); ok && !j.livesOn(e) {
		return s, ToolGone
	}
	return rule.Source{}, Settled
}

func (j Judge) sourceIn(state SourceState, e Earlier) (rule.Source, bool) {
	return lists.Find(e.Sources, func(s rule.Source) bool { return j.stateOf(s) == state })
}

// livesOn reports whether the twins that are left give the very same rule, under whatever id.
func (j Judge) livesOn(e Earlier) bool {
	return slices.ContainsFunc(e.Sources, func(s rule.Source) bool {
		return slices.ContainsFunc(j.wanted[s], func(r rule.Rule) bool {
			r.ID = e.ID
			return r.Seal() == e.Seal
		})
	})
}

// notHeld returns the wanted rules that no held rule stands for already: one with
// the same id, or one that was made of all the same sources.
func notHeld(wanted []rule.Rule, held []Earlier) []rule.Rule {
	if len(held) == 0 {
		return wanted
	}
	ids, sources := map[string]bool{}, map[rule.Source]bool{}
	for _, e := range held {
		ids[e.ID] = true
		for _, s := range e.Sources {
			sources[s] = true
		}
	}
	return lists.Filter(wanted, func(r rule.Rule) bool {
		return !ids[r.ID] && !lists.All(r.Sources, func(s rule.Source) bool { return sources[s] })
	})
}
