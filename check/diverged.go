package check

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"dshrules/convert/finding"
	"dshrules/convert/markdown"
	"dshrules/convert/outcome"
	"dshrules/convert/parallel"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

var divergedCopy = &Check{
	Code: "diverged-copy", Severity: finding.Warning,
	Doc: "Two texts that apply together are nearly the same, as when one copy was updated and the other was not. " +
		"The model gets both versions. The finding shows the lines that differ.",
	Run: func(p *Pass) (findings []finding.Finding) {
		// Each text meets only a few earlier ones, found through its smallest hashes.
		buckets := map[uint64][]*text{}
		for _, t := range textsOf(p) {
			if len(t.sketch) < minShingles {
				continue
			}
			twin, best := (*text)(nil), nearlySame
			for _, hash := range t.sketch[:probes] {
				for _, other := range buckets[hash] {
					if other.lastMet == t || !t.appliesWith(other) {
						continue
					}
					other.lastMet = t
					if score := similarity(t.sketch, other.sketch); score > best {
						twin, best = other, score
					}
				}
				if len(buckets[hash]) < bucketSize {
					buckets[hash] = append(buckets[hash], t)
				}
			}
			if twin != nil {
				findings = append(findings, t.differenceFrom(twin)...)
			}
		}
		return findings
	},
}

const (
	nearlySame  = 0.7 // the share of word pairs in common
	minShingles = 12
	sketchSize  = 128
	probes      = 6
	bucketSize  = 8
	earlyExit   = 24 // hashes that are enough to tell most texts apart
)

type text struct {
	rule.Rule
	file    *source.Doc
	lastMet *text
	sketch  []uint64 // the smallest hashes of its word pairs, sorted
}

func textsOf(p *Pass) (texts []*text) {
	add := func(f *source.Doc, r rule.Rule) { texts = append(texts, &text{Rule: r, file: f}) }
	for _, f := range p.Natives {
		if !f.IsRepeat && f.IsShared() {
			add(f.Doc, f.Rule(""))
		}
	}
	for _, f := range p.Own.Docs {
		add(f, f.Rule(""))
	}
	for _, a := range p.Accounts {
		if g := a.Group; a.Outcome.Status() == outcome.Converted && a.Path == g.Sources[0].Path {
			r := g.Rule
			r.Body = g.Drafts[0].Body
			add(a.Doc, r)
		}
	}
	parallel.Map(texts, func(t *text) bool { t.sketch = sketchOf(markdown.WithoutComments(t.Body)); return true })
	return texts
}

// appliesWith tells a copy from a sibling made of one template for another scope.
func (t *text) appliesWith(other *text) bool {
	switch {
	case t.Mode == rule.Always || other.Mode == rule.Always:
		return true
	case t.file.Tool != other.file.Tool && t.file.Base == other.file.Base && strings.EqualFold(t.file.Name, other.file.Name):
		return true
	case t.Mode == rule.Glob:
		return slices.ContainsFunc(t.Globs, func(glob string) bool { return slices.Contains(other.Globs, glob) })
	}
	return other.Mode.IsOnDemand() && t.Description == other.Description
}

func (t *text) differenceFrom(twin *text) []finding.Finding {
	ours, theirs := markdown.WithoutComments(t.Body), markdown.WithoutComments(twin.Body)
	added, removed := onlyIn(ours, theirs, withoutLayout), onlyIn(theirs, ours, withoutLayout)
	if len(added)+len(removed) == 0 {
		return nil
	}
	f := finding.Finding{
		Path: t.file.Path, Diff: showDiff(removed, added), Remedy: "make the two the same, or delete one",
		Message: fmt.Sprintf("this text is nearly the same as %s", twin.file.Path),
	}
	if len(added) > 0 {
		f.Line = 1 + strings.Count(t.file.File.Text[:max(0, strings.Index(t.file.File.Text, added[0]))], "\n")
	}
	return []finding.Finding{f}
}

func withoutLayout(line string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || strings.ContainsRune(`*_-+#\|`, c) {
			return -1
		}
		return c
	}, line)
}

// sketchOf hashes each pair of neighbouring words with FNV. A character of a script without spaces is a word.
func sketchOf(body string) []uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	hashes := make([]uint64, 0, len(body)/5)
	var previous, word uint64 = 0, offset
	for _, c := range body + " " {
		isLetter := c >= 'a' && c <= 'z' || unicode.IsLetter(c) || unicode.IsDigit(c)
		if isLetter {
			word = (word ^ uint64(c)) * prime
		}
		if word != offset && (!isLetter || c >= '\u2e80') {
			hashes = append(hashes, (previous*prime^word)*0x9e3779b97f4a7c15)
			previous, word = word, offset
		}
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	return slices.Clone(hashes[:min(len(hashes), sketchSize)])
}

// similarity estimates the Jaccard index of two texts; it is exact for short ones.
func similarity(a, b []uint64) float64 {
	limit := uint64(math.MaxUint64)
	for _, sketch := range [][]uint64{a, b} {
		if len(sketch) == sketchSize {
			limit = min(limit, sketch[sketchSize-1])
		}
	}
	shared, all := 0, 0
	for len(a) > 0 && a[0] <= limit || len(b) > 0 && b[0] <= limit {
		if all == earlyExit && shared < earlyExit/3 {
			return 0
		}
		switch all++; {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			a = a[1:]
		case len(a) == 0 || b[0] < a[0]:
			b = b[1:]
		default:
			a, b, shared = a[1:], b[1:], shared+1
		}
	}
	return float64(shared) / float64(all)
}
