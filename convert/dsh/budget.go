package dsh

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"strings"

	"dshrules/convert/dedup"
	"dshrules/convert/lists"
	"dshrules/convert/rule"
)

// How many bytes are sent.
const (
	AlwaysBudget = 65536 // of always-on rules, by the plugin
	TouchBudget  = 24000 // of scoped rules for one file, by the plugin
	NativeBudget = 65536 // in DSH's message with AGENTS.md and CLAUDE.md
	SkillBudget  = 50000 // past it, DSH cuts the middle out of a skill that the model opens
)

// Fitted is a rule, and what the plugin makes of it under its default budgets.
type Fitted struct {
	rule.Rule
	Text   string // with its tags, and with a reference for each section that is there already
	IsSent bool
}

// Bytes returns what the rule takes of a budget.
func (f Fitted) Bytes() int { return len(f.Text) + len("\n\n") }

// Conversation works out what the plugin sends. The plugin's own code must agree with it, and a table of fixtures runs through both.
type Conversation struct {
	sections map[string][]dedup.SharedSection
	// holders has the reference to each section that has been sent, by its hash.
	holders map[string]string
}

// NewConversation starts one, in which some rules may be sent. sections are those that they share, by id.
func NewConversation(sections map[string][]dedup.SharedSection) Conversation {
	return Conversation{sections, map[string]string{}}
}

// Branch returns a copy that can go on by itself.
func (c Conversation) Branch() Conversation { return Conversation{c.sections, maps.Clone(c.holders)} }

// SendAlways goes through the always-on rules in order. It never cuts one, and still tries smaller ones after one is left out.
func (c Conversation) SendAlways(rules []rule.Rule, budget int) []Fitted {
	always := lists.Filter(rules, func(r rule.Rule) bool { return r.Mode == rule.Always })
	return c.send(always, budget, math.MaxInt)
}

// SendScoped does the same for the rules that one file brings in. Those that are larger than the whole
// budget have a room of their own, and the first of them always goes. Where some are left out, their names take a part of the budget.
func (c Conversation) SendScoped(due []rule.Rule, budget int) []Fitted {
	trial := c.Branch().send(due, budget, budget)
	if lists.All(trial, func(f Fitted) bool { return f.IsSent }) {
		return c.send(due, budget, budget)
	}
	names := 0
	for _, r := range due {
		names += len(r.ID) + len(", ")
	}
	return c.send(due, budget-min(names, budget*3/4), budget)
}

// oversizeBudgets is the size of that room, in budgets. Without a bound, one file could fill the model's window.
const oversizeBudgets = 4

func (c Conversation) send(rules []rule.Rule, room, oversize int) []Fitted {
	oversizeSent := 0
	return lists.Map(rules, func(r rule.Rule) Fitted {
		f := Fitted{Rule: r, Text: c.framed(r)}
		switch {
		case f.Bytes() <= room:
			f.IsSent, room = true, room-f.Bytes()
		case f.Bytes() > oversize && (oversizeSent == 0 || oversizeSent+f.Bytes() <= oversizeBudgets*oversize):
			f.IsSent, oversizeSent = true, oversizeSent+f.Bytes()
		default:
			return f
		}
		for _, s := range c.sections[r.ID] {
			c.holders[s.Hash] = cmp.Or(c.holders[s.Hash], dedup.Reference(s.Heading, r.Sources[0].Path))
		}
		return f
	})
}

func (c Conversation) shortened(r rule.Rule) (text string, hashes []string) {
	var body strings.Builder
	done := 0
	for _, s := range c.sections[r.ID] {
		reference := c.holders[s.Hash]
		if reference != "" && len(reference) < s.End-s.Start {
			body.WriteString(r.Body[done:s.Start] + reference + dedup.BlankLineIfNeeded(r.Body[s.End:]))
			done, hashes = s.End, append(hashes, s.Hash[:referredLength])
		}
	}
	return body.String() + r.Body[done:], hashes
}

// referredLength is how much of a section's hash a tag has, to record that a reference stands for it.
const referredLength = 8

// typicalDigest has as many digits and letters as most, and so costs as many tokens.
const typicalDigest = "0123456abcde"

// framed puts the plugin's tags around a body. Only its size matters here, so the digest is a stand-in.
func (c Conversation) framed(r rule.Rule) string {
	body, hashes := c.shortened(r)
	scope := ""
	if r.Mode == rule.Glob {
		scope = ` applies-to="` + r.ScopeInWords() + `"`
	}
	if hashes != nil {
		scope += ` refers="` + strings.Join(hashes, " ") + `"`
	}
	return fmt.Sprintf("<project-rule name=\"%s\" digest=\"%s\" source=\"%s\"%s>\n%s\n</project-rule>", r.ID, typicalDigest, r.Sources[0].Path, scope, body)
}

// FitAlways returns what becomes of the always-on rules among some.
func FitAlways(rules []rule.Rule) []Fitted {
	always := lists.Filter(rules, func(r rule.Rule) bool { return r.Mode == rule.Always })
	return NewConversation(dedup.SharedSections(always)).SendAlways(always, AlwaysBudget)
}

// Total returns the bytes of some rules, whether they are sent or not.
func Total(fitted []Fitted) int {
	total := 0
	for _, f := range fitted {
		total += f.Bytes()
	}
	return total
}
