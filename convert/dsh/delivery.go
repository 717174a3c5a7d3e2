package dsh

import (
	"maps"
	"slices"
	"strings"

	"dshrules/convert/lists"
	"dshrules/convert/paths"
	"dshrules/convert/source"
)

// Delivery says how much of a native file DSH sends.
type Delivery int

// What DSH does with a native file.
const (
	InFull    Delivery = iota
	Omitted            // left out to fit the budget
	Truncated          // cut to fit the budget
)

// The bytes that DSH 0.1.0-rc.8 puts around native files, not counting their paths.
const (
	frameBytes         = 37
	rootIntroBytes     = 235
	rootFileBytes      = 23
	nestedFileBytes    = 227
	omittedNoticeBytes = 52
)

// deliver works out DSH's budget for one folder's files, given in its order.
// DSH leaves out the earlier files first, and cuts the last if that alone is too large.
func deliver(folder []*source.Doc) []Native {
	sameText := lists.GroupBy(folder, func(d *source.Doc) string { return strings.TrimSpace(d.File.Text) })
	sent := lists.Map(sameText, func(copies []*source.Doc) *source.Doc { return copies[0] })
	var natives []Native
	fits := false
	for i, copies := range sameText {
		fits = fits || messageSize(sent, i, sent[0].Base) <= NativeBudget
		delivery := InFull
		switch {
		case !fits && i == len(sent)-1:
			delivery = Truncated
		case !fits:
			delivery = Omitted
		}
		for nth, doc := range copies {
			natives = append(natives, Native{Doc: doc, Delivery: delivery, IsRepeat: nth > 0})
		}
	}
	return natives
}

// markCrowdedOut finds the files that a conversation which starts in a deeper folder has no room for.
// natives must have each folder's files together, in DSH's order.
func markCrowdedOut(natives []Native) {
	inFolder := map[string][]*Native{}
	for i, n := range natives {
		inFolder[n.Base] = append(inFolder[n.Base], &natives[i])
	}
	for _, folder := range slices.Sorted(maps.Keys(inFolder)) {
		// Nobody starts work in a hidden folder.
		if folder == "" || paths.IsHidden(folder) {
			continue
		}
		chain := inFolder[folder]
		for above := folder; above != ""; {
			above = paths.Folder(above)
			chain = slices.Concat(inFolder[above], chain)
		}
		for _, n := range leftOutOf(chain) {
			if n.Base != folder && n.CrowdedOutIn == "" {
				n.CrowdedOutIn = folder
			}
		}
	}
}

// leftOutOf returns the files at the start of a chain that DSH leaves out, with their repeats.
func leftOutOf(chain []*Native) []*Native {
	sent := lists.Map(lists.Filter(chain, func(n *Native) bool { return !n.IsRepeat }), func(n *Native) *source.Doc { return n.Doc })
	omitted := 0
	for omitted < len(sent)-1 && messageSize(sent, omitted, "") > NativeBudget {
		omitted++
	}
	return chain[:slices.IndexFunc(chain, func(n *Native) bool { return n.Path == sent[omitted].Path })]
}

// messageSize returns the size of DSH's message where it leaves out the first few files.
// foundIn is the folder in which a tool call came upon them; "" at a conversation's start.
func messageSize(files []*source.Doc, omitted int, foundIn string) int {
	size, each := frameBytes+rootIntroBytes, rootFileBytes
	if foundIn != "" {
		size, each = frameBytes-2, nestedFileBytes+len(foundIn)
	}
	for i, f := range files {
		if i < omitted {
			size += len(f.Path) + len(", ")
		} else {
			size += each + len(f.Path) + len(f.File.Text)
		}
	}
	if omitted > 0 {
		size += omittedNoticeBytes - len(", ")
	}
	return size
}
