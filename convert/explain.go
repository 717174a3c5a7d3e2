package convert

import (
	"slices"

	"dshrules/convert/dsh"
	"dshrules/convert/glob"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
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
	slices.SortStableFunc(natives, func(a, b dsh.Native) int { return len(a.Base) - len(b.Base) })
	for _, n := range natives {
		if !paths.Within(name, n.Base) || n.IsRepeat {
			continue
		}
		a := Applied{ID: n.Path, Mode: Native, Sources: []rule.Source{n.Source()}, Bytes: len(n.File.Text)}
		if n.Base != "" {
			a.Glob = glob.Everything(n.Base)
		}
		switch n.Delivery {
		case dsh.Omitted:
			a.LeftOut = "past DSH's budget"
		case dsh.Truncated:
			a.LeftOut, e.NativeBytes = "cut at DSH's budget", e.NativeBytes+dsh.NativeBudget
		default:
			e.NativeBytes += a.Bytes
		}
		e.Rules = append(e.Rules, a)
	}
	var scoped []Applied
	for _, r := range p.Loaded {
		a := Applied{ID: r.ID, Mode: r.Mode, Sources: r.Sources, Bytes: len(r.Body)}
		matching, matches := r.Match(name)
		a.Glob = matching
		switch {
		case matches:
			scoped = append(scoped, a.within(&e.ScopedBytes, dsh.TouchBudget))
		case r.Mode == rule.Always:
			e.Rules = append(e.Rules, a.within(&e.AlwaysBytes, dsh.AlwaysBudget))
		case r.Mode.IsOnDemand():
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
