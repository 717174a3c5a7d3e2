package tools

import (
	"dshrules/convert/finding"
	"dshrules/convert/header"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var cline = &source.Tool{
	Name: "cline", Title: "Cline", Page: "https://github.com/cline/cline/blob/main/docs/customization/cline-rules.mdx", Checked: "2027-01-02",
	Places: []source.Place{
		{Path: ".clinerules/", Except: []string{"workflows", "hooks", "skills"}},
		{Path: ".cline/rules/"},
		{Path: ".clinerules", NoHeader: true},
	},
	Home:     []source.Place{{Path: "Documents/Cline/Rules/"}, {Path: ".cline/rules/"}},
	ModeDoc:  "`paths`: glob; `paths: []` or disabled: manual; else always",
	Mode:     clineMode,
	GlobKeys: []string{"paths"},
	Audit:    clineAudit,
}

func clineMode(h header.Header) rule.Mode {
	paths := h.Get("paths")
	if h.Get("disabled").IsTrue() || h.Get("enabled").IsFalse() || paths.IsFlowList() && len(paths.Patterns()) == 0 {
		return rule.Manual
	}
	return scopedBy("paths")(h)
}

func clineAudit(a *source.Audit) {
	if a.OnlyAtRoot() || a.Place.NoHeader {
		return
	}
	a.ExactKeys("paths")
	switch paths := a.Header.Get("paths"); {
	case len(a.Scope.Patterns) == 0:
	case !paths.IsFlowList() && !paths.IsBlockList():
		a.Warn(paths.Line, "write paths as a list of quoted patterns", "Cline reads paths only as a list, so it applies this rule everywhere")
	case !a.HeaderIsYAML():
		a.Warn(paths.Line, "quote each pattern, and any value with a colon", "Cline cannot parse this header as YAML, so it applies this rule everywhere")
	default:
		a.PlainGlobs("/")
		a.ShallowGlobs(finding.Warning)
		a.BareRoutes("(")
	}
}
