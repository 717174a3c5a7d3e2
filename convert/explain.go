package convert

import (
	"slices"

	"dshrules/convert/emit"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// Explanation is what the model is told when it works on one file.
type Explanation struct {
	Path  string    `json:"path"`
	Rules []Applied `json:"rules"`
	// Bytes of what is sent, by budget.
	NativeBytes int `json:"nativeBytes"`
	AlwaysBytes int `json:"alwaysBytes"`
	ScopedBytes int `json:"scopedBytes"`
	TotalBytes  int `json:"totalBytes"`
	OnRequest   int `json:"onRequest"` // how many more rules the model or the user can call up
}

// Native is the mode of a file that DSH loads itself.
const Native rule.Mode = "native"

// Applied is one text that applies to a file.
type Applied struct {
	ID      string        `json:"id"`
	Mode    rule.Mode     `json:"mode"`
	Sources []rule.Source `json:"sources"`
	Glob    string        `json:"glob,omitempty"` // the one that matched
	Bytes   int           `json:"bytes"`
	LeftOut string        `json:"leftOut,omitempty"` // why it is not sent, or not whole
}

// Explain lists the texts that apply to a root-relative path, which need not exist.
func (p *Plan) Explain(name string) Explanation {
	e := Explanation{Path: name, Rules: []Applied{}}
	natives := slices.Clone(p.Natives)
	slices.SortStableFunc(natives, func(a, b *source.File) int { return len(a.Base) - len(b.Base) })
	for _, n := range natives {
		if !rule.Within(name, n.Base) || n.Delivery == source.Repeat || n.Delivery == source.Unusable {
			continue
		}
		a := Applied{ID: n.Path, Mode: Native, Sources: []rule.Source{n.Source()}, Bytes: len(n.Text)}
		if n.Base != "" {
			a.Glob = rule.Everything(n.Base)
		}
		switch n.Delivery {
		case source.Omitted:
			a.LeftOut = "past DSH's budget"
		case source.Truncated:
			a.LeftOut, e.NativeBytes = "cut at DSH's budget", e.NativeBytes+rule.NativeBudget
		default:
			e.NativeBytes += a.Bytes
		}
		e.Rules = append(e.Rules, a)
	}
	var scoped []Applied
	for _, r := range p.Loaded() {
		a := Applied{ID: r.ID, Mode: r.Mode, Sources: r.Sources, Bytes: len(emit.WithoutScope(r.Body))}
		var matches bool
		if a.Glob, matches = r.Match(name); matches {
			scoped = append(scoped, a.within(&e.ScopedBytes, rule.TouchBudget))
		} else if r.Mode == rule.Always {
			e.Rules = append(e.Rules, a.within(&e.AlwaysBytes, rule.AlwaysBudget))
		} else if r.Mode.IsSkill() {
			e.OnRequest++
		}
	}
	e.Rules, e.TotalBytes = append(e.Rules, scoped...), e.NativeBytes+e.AlwaysBytes+e.ScopedBytes
	return e
}

func (a Applied) within(used *int, budget int) Applied {
	if *used+a.Bytes > budget {
		a.LeftOut = "past the plugin's budget, so only named"
	} else {
		*used += a.Bytes
	}
	return a
}
