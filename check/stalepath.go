package check

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"dshrules/convert/finding"
	"dshrules/convert/lazy"
	"dshrules/convert/lists"
	"dshrules/convert/parallel"
	"dshrules/convert/paths"
	"dshrules/convert/source"
	"dshrules/convert/textfile"
	"dshrules/gitscan"
)

var stalePath = &Check{
	Code: "stale-path", Severity: finding.Warning,
	Doc: "A code span names a path that is not there. Where git once had it, the finding gives the commit that removed it, and its new name. " +
		"A path that git never had counts where its folder is real, and the words around it make it neither an example nor a file to be made.",
	Run: func(p *Pass) []finding.Finding {
		var findings []finding.Finding
		for _, m := range p.rot().paths {
			f := finding.Finding{
				Path: m.in.Path, Line: m.line, Key: m.name, Message: m.name + " does not exist", Remedy: "correct the path, or take it out",
			}
			at, fate, isKnown := p.rot().fateOfAny(m.places)
			switch {
			case isKnown && m.mayBeStale(fate):
				f.Message += ": " + story(fate)
				if name, ok := m.renamed(at, fate); ok {
					f.Remedy, f.Fix = "write the new path", m.in.fixWith(textfile.Edit{Span: m.typed, New: name})
				}
			case isKnown || !m.isPlainlyMeant:
				continue
			}
			findings = append(findings, f)
		}
		return findings
	},
}

// missingPath is a named path that leads nowhere.
type missingPath struct {
	namedPath
	line int
	// places are the paths from the root that it may stand for.
	places []string
	// isPlainlyMeant means that it is stale even if git never had it.
	isPlainlyMeant bool
}

// mayBeStale reports whether a path that git once had is still spoken of as a thing that is there.
func (m missingPath) mayBeStale(fate gitscan.Fate) bool {
	switch {
	case gone().MatchString(sentenceOf(m.Snippet, m.in.Text)):
		return false
	case !strings.ContainsAny(m.name, "/."): // one word, such as "docs/", may be anything
		return !isHedged(m.Snippet, m.in.Text)
	}
	return fate.NewPath != "" || m.isMeantAsReal()
}

// isMeantAsReal is false for an example, or a file to be made, which may have the name of one that was real.
func (m missingPath) isMeantAsReal() bool {
	before, _ := wordsAround(m.Snippet, m.in.Text)
	return !toBeMade().MatchString(before) && !anExample().MatchString(before)
}

var toBeMade = lazy.Regexp(`(?i)\b(creates?|writes?|generates?|generated|outputs?|saves?|if|optional)\b|创建|生成|写入|如果`)

// renamed returns the path as it should be typed now, from the same folder as before.
func (m missingPath) renamed(place string, fate gitscan.Fate) (string, bool) {
	if !fate.IsCertain || strings.ContainsAny(fate.NewPath, "` \n") || !m.isMeantAsReal() {
		return "", false
	}
	if strings.HasPrefix(m.name, "../") {
		return paths.Relative(paths.Folder(m.in.Path), fate.NewPath), true
	}
	return strings.TrimPrefix(fate.NewPath, strings.TrimSuffix(place, m.name)), true
}

func missingPaths(p *Pass) []missingPath {
	type reading struct {
		missing []namedPath
		found   int
	}
	readings := parallel.Map(p.proseInForce(), func(t prose) reading {
		found, missing := lists.Partition(pathsIn(t), func(n namedPath) bool { return n.isAccountedFor(p.Tree) })
		return reading{missing, len(lists.Filter(found, func(n namedPath) bool { return strings.Contains(n.name, "/") }))}
	})
	var names []string
	for _, r := range readings {
		names = append(names, lists.Map(r.missing, func(n namedPath) string { return n.name })...)
	}
	if names == nil {
		return nil
	}
	ends := newEndings(p.Tree, names)
	return slices.Concat(parallel.Map(readings, func(r reading) []missingPath {
		missing := lists.Filter(r.missing, func(n namedPath) bool { return isNowhere(n, p.Tree, ends) })
		if missing == nil {
			return nil
		}
		// A skill that names more paths that are not there than that are was written for any project.
		unknown := lists.Filter(missing, func(n namedPath) bool { return strings.Contains(n.name, "/") })
		isGeneric := missing[0].in.doc.Holds != source.Rules && len(unknown) > max(r.found, 1) || strings.Contains(strings.ToLower(path.Base(missing[0].in.Path)), "example")
		lines := textfile.LineCounter(missing[0].in.Text)
		return lists.Map(missing, func(n namedPath) missingPath {
			places := placesOf(n, ends)
			return missingPath{n, lines(n.Start), places, !isGeneric && isPlainlyMeant(n, p.Tree, places)}
		})
	})...)
}

func isNowhere(n namedPath, tree *gitscan.Tree, ends endings) bool {
	mayBePath := strings.Contains(n.name, "/") || hasFileSuffix().MatchString(n.name) || n.in.Text[n.typed.End] == '/'
	return mayBePath && ends.startsOf(n.name) == nil && ends.startsOf(strings.TrimSuffix(n.name, ".js")) == nil &&
		!buildFolder().MatchString(n.name) && !slices.ContainsFunc(n.starts(), func(start string) bool { return isIgnored(tree, path.Join(start, n.name)) })
}

var hasFileSuffix = lazy.Regexp(`\w\.(?:md[cx]?|txt|json[c5]?|ya?ml|toml|xml|ini|cfg|[cm]?[jt]sx?|vue|svelte|astro|s?css|html|py|go|rs|java|kts?|swift|rb|php|cs(?:proj)?|[ch](?:pp)?|dart|exs?|sh|ps1|sql|proto|prisma|graphql|gradle|tf)$`)

// placesOf adds the places in the few packages that have the path's folder.
func placesOf(n namedPath, ends endings) []string {
	const few = 3
	starts := n.starts()
	if strings.Contains(n.name, "/") {
		inPackages := ends.startsOf(path.Dir(n.name))
		starts = append(starts, inPackages[:min(len(inPackages), few)]...)
	}
	places := lists.Map(lists.Unique(starts), func(start string) string { return path.Join(start, n.name) })
	return lists.Filter(places, filepath.IsLocal)
}

func isPlainlyMeant(n namedPath, tree *gitscan.Tree, places []string) bool {
	isFolder := func(name string) bool { return len(gitscan.WithPrefix(tree.Files, name+"/")) > 0 }
	top, _, hasFolder := strings.Cut(n.name, "/")
	hasRealTop := top != ".." && slices.ContainsFunc(n.starts(), func(start string) bool { return isFolder(path.Join(start, top)) })
	hasRealFolder := strings.Count(n.name, "/") > 1 && slices.ContainsFunc(places, func(place string) bool { return isFolder(path.Dir(place)) })
	// Without a suffix or a final slash, two words may as well be a branch, a package or a route.
	looksLikePath := hasFileSuffix().MatchString(n.name) || n.in.Text[n.typed.End] == '/' || strings.Count(n.name, "/") > 1 && path.Ext(n.name) == ""
	return hasFolder && (hasRealTop || hasRealFolder) && looksLikePath &&
		!placeholderName().MatchString(n.name) && !slices.ContainsFunc(places, func(place string) bool { return isIgnored(tree, place) }) && !isHedged(n.Snippet, n.in.Text)
}
