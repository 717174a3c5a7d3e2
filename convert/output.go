package convert

import (
	"cmp"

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
	return p.Stored.Compare(p.Want(target, force))
}

// Want returns the output that the sources call for.
func (p *Plan) Want(target config.Target, force bool) write.Want {
	inUse, outOfReach := map[string]bool{}, map[string]bool{}
	for _, a := range p.Accounts {
		inUse[a.Tool.Name] = inUse[a.Tool.Name] || !a.Entry.Ignored && !a.Outcome.IsStray()
		outOfReach[a.Path] = outOfReach[a.Path] || a.Outcome.MayReturn()
	}
	for _, f := range p.Tree.Others {
		outOfReach[f.Path] = outOfReach[f.Path] || f.Kind == gitscan.Unreadable
	}
	stateOf := func(s rule.Source) write.SourceState {
		for name := s.Path; name != ""; name = paths.Folder(name) {
			if outOfReach[name] {
				return write.OutOfReach
			}
		}
		if force || inUse[s.Tool] && p.selects(s.Tool) {
			return write.Settled
		}
		return write.ToolGone
	}
	return write.Want{Target: target, Rules: p.Rules, StateOf: stateOf, HasSources: len(p.Accounts) > 0}
}
