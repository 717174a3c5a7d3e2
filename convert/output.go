package convert

import (
	"cmp"
	"slices"

	"dshrules/convert/config"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// Target returns the first that is set: the one asked for, the config's, or the one in the repository.
// A repository that has migrated has no output, whatever is asked for.
func (p *Plan) Target(asked config.Target) config.Target {
	if p.Config.Target == config.None {
		return config.None
	}
	return cmp.Or(asked, p.Config.Target, p.Stored.Target())
}

// Changes compares the output that is there with the output for a target.
// force lets go of the output of a tool that is not selected, or has no rule file left.
func (p *Plan) Changes(target config.Target, force bool) []write.Change {
	return p.Stored.Compare(write.Want{Target: target, Rules: p.Rules, Fate: p.Fate(force), AnySource: len(p.Accounts) > 0})
}

// Fate returns the judge of earlier output whose rule is no longer wanted.
func (p *Plan) Fate(force bool) func(string, []rule.Source) write.Fate {
	present := map[string]bool{}
	var held []string
	for _, a := range p.Accounts {
		present[a.Tool.Name] = present[a.Tool.Name] || !a.Entry.Ignored && !a.Outcome.IsStray()
		if a.Outcome.MayReturn() {
			held = append(held, a.Path)
		}
	}
	for _, f := range p.Tree.Others {
		if f.Kind == gitscan.Unreadable {
			held = append(held, f.Path)
		}
	}
	return func(_ string, sources []rule.Source) write.Fate {
		first := sources[0]
		switch {
		case slices.ContainsFunc(held, func(name string) bool { return paths.Within(first.Path, name) }):
			return write.Hold
		case !force && !slices.ContainsFunc(sources, func(s rule.Source) bool { return present[s.Tool] && p.selects(s.Tool) }):
			return write.Guarded
		}
		return write.Drop
	}
}
