package dedup

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"dshrules/convert/glob"
	"dshrules/convert/rule"
)

// holder is a covering text.
type holder struct {
	path   string
	prefix string // of the globs that it is in context for; "" for all rules
	id     string // where it is a rule
}

// context is what the model already has.
type context struct {
	texts    map[Hash][]holder
	sections map[Hash][]holder
	files    map[string][]holder
	unsent   map[string]bool // the ids of the rules that are past the budget
	used     map[string]bool // the ids of the rules that something was dropped for
}

func (c *context) add(h holder, doc *Document, paths []string) {
	c.texts[doc.Hash] = append(c.texts[doc.Hash], h)
	for _, s := range doc.sections {
		for _, key := range s.keys {
			c.sections[key] = append(c.sections[key], h)
		}
	}
	for _, name := range paths {
		c.files[name] = append(c.files[name], h)
	}
}

// find returns the first holder that is in context whenever the rule is.
func (c *context) find(holders []holder, r *rule.Rule) string {
	for _, h := range holders {
		if h.id == r.ID || c.unsent[h.id] && !c.unsent[r.ID] {
			continue
		}
		if h.prefix == "" || r.Globs != nil && !slices.ContainsFunc(r.Globs, func(g string) bool { return !strings.HasPrefix(g, h.prefix) }) {
			c.used[h.id] = true
			return h.path
		}
	}
	return ""
}

// cover takes from each group what the natives and the earlier always rules hold.
func cover(natives []*Native, merged []Group, unsent map[string]bool) (groups []*Group, covering map[string]bool) {
	c := &context{map[Hash][]holder{}, map[Hash][]holder{}, map[string][]holder{}, unsent, map[string]bool{}}
	for _, n := range natives {
		h := holder{path: n.Paths[0]}
		if n.Folder != "" {
			h.prefix = glob.Escape(n.Folder) + "/"
		}
		c.add(h, n.Doc, n.Paths)
	}
	copies := slices.Clone(merged)
	for i := range copies {
		groups = append(groups, &copies[i])
	}
	for _, g := range groups {
		if g.Mode != rule.Always {
			continue
		}
		if c.trim(g); g.CoveredBy != "" {
			c.alias(g)
		} else {
			c.add(holder{path: g.Sources[0].Path, id: g.ID}, g.Drafts[0].Doc, g.paths())
		}
	}
	for _, g := range groups {
		if g.Mode != rule.Always {
			c.trim(g)
		} else if g.CoveredBy == "" && !c.used[g.ID] {
			c.dropPointer(g, g.Drafts[0].Doc) // at a rule that comes later
		}
	}
	return groups, c.used
}

// alias lets a duplicate's name stand for the text that covers it.
func (c *context) alias(g *Group) {
	for _, name := range g.paths() {
		c.files[name] = append(c.files[name], c.files[g.CoveredBy]...)
	}
}

// paths names each file whose whole text the group holds.
func (g *Group) paths() (paths []string) {
	for _, d := range g.Drafts {
		paths = append(paths, d.Sources[0].Path, d.Real)
		for _, p := range d.Pieces {
			if p.From != "" {
				paths = append(paths, p.From)
			}
		}
	}
	return paths
}

func (c *context) trim(g *Group) {
	first := g.Drafts[0]
	holds := func(globs []string) string {
		return c.find(c.texts[first.Doc.Hash], &rule.Rule{ID: g.ID, Globs: globs})
	}
	if g.CoveredBy = holds(g.Globs); g.CoveredBy != "" {
		return
	}
	if len(c.texts[first.Doc.Hash]) > 0 && len(g.Globs) > 1 {
		// Twins from several folders: each folder may have its own covering file.
		g.Globs = slices.DeleteFunc(slices.Clone(g.Globs), func(glob string) bool {
			by := holds([]string{glob})
			g.DroppedTo = cmp.Or(g.DroppedTo, by)
			return by != ""
		})
		if len(g.Globs) == 0 {
			g.CoveredBy = g.DroppedTo
			return
		}
		g.DroppedTo = ""
	}
	doc := c.withoutImports(g)
	if c.dropPointer(g, doc) {
		return
	}
	body, headings := doc.without(func(key Hash) bool {
		by := c.find(c.sections[key], &g.Rule)
		g.DroppedTo = cmp.Or(g.DroppedTo, by)
		return by != ""
	})
	if g.Body, g.Dropped = rule.Trim(body), append(g.Dropped, headings...); g.Body == "" {
		g.CoveredBy = g.DroppedTo
	}
}

// withoutImports leaves out the pieces whose files are in context: imports, and
// the rule's own text where it is a symlink to such a file.
func (c *context) withoutImports(g *Group) *Document {
	first := g.Drafts[0]
	pieces := slices.Clone(first.Pieces)
	for i, p := range pieces {
		if by := c.find(c.files[cmp.Or(p.From, first.Real)], &g.Rule); by != "" && (p.From != "" || len(first.Sources) == 1) {
			pieces[i].Text, g.DroppedTo = p.StandIn, cmp.Or(g.DroppedTo, by)
			g.Dropped = append(g.Dropped, cmp.Or(p.From, first.Real))
		}
	}
	if g.Dropped = slices.Compact(g.Dropped); g.Dropped == nil {
		return first.Doc
	}
	return Parse(rule.Join(pieces))
}

// dropPointer makes a duplicate of a text that does nothing but name covering files.
func (c *context) dropPointer(g *Group, doc *Document) bool {
	first, by := g.Drafts[0], ""
	for _, name := range doc.pointsAt() {
		found := ""
		for _, candidate := range []string{
			path.Join(first.Folder, name), strings.TrimPrefix(strings.TrimPrefix(name, "~"), "/"), path.Join(path.Dir(first.Real), name),
		} {
			found = cmp.Or(found, c.find(c.files[candidate], &g.Rule))
		}
		if found == "" {
			return false
		}
		by = cmp.Or(by, found)
	}
	g.CoveredBy, g.IsPointer = by, by != ""
	return g.IsPointer
}
