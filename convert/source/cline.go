package source

import "dshrules/convert/rule"

var cline = &Tool{
	Name: "cline", Title: "Cline", Page: "https://github.com/cline/cline/blob/main/docs/customization/cline-rules.mdx", Checked: "2027-01-02",
	Places: []Place{
		{Path: ".clinerules/", Except: []string{"workflows", "hooks", "skills"}},
		{Path: ".cline/rules/"},
		{Path: ".clinerules", Whole: true},
	},
	Global:     []Place{{Path: "Documents/Cline/Rules/"}, {Path: ".cline/rules/"}},
	Modes:      "`paths`: glob; `paths: []` or disabled: manual; else always",
	mode:       clineMode,
	globKeys:   []string{"paths"},
	mismatches: clineMismatches,
}

func clineMode(h Header) rule.Mode {
	paths := h.Get("paths")
	if h.Get("disabled").isTrue() || h.Get("enabled").isFalse() || paths.isFlowList() && len(paths.patterns()) == 0 {
		return rule.Manual
	}
	return scopedBy("paths")(h)
}

func clineMismatches(a *audit) {
	if a.onlyAtRoot() || a.Place.Whole {
		return
	}
	a.exactKeys("paths")
	switch paths := a.Header.Get("paths"); {
	case len(a.Patterns) == 0:
	case !paths.isFlowList() && !paths.isBlockList():
		a.warn(paths.Line, "write paths as a list of quoted patterns", "Cline reads paths only as a list, so it applies this rule everywhere")
	case !a.headerIsYAML():
		a.warn(paths.Line, "quote each pattern, and any value with a colon", "Cline cannot parse this header as YAML, so it applies this rule everywhere")
	default:
		a.plainGlobs("/")
		a.shallowGlobs(rule.Warning)
		a.bareRoutes("(")
	}
}
