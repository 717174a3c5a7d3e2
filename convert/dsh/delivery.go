package dsh

import (
	"strings"

	"dshrules/convert/lists"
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
		fits = fits || messageSize(sent, i) <= NativeBudget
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

// messageSize returns the size of DSH's message where it leaves out the first few files.
func messageSize(files []*source.Doc, omitted int) int {
	size, each := frameBytes+rootIntroBytes, rootFileBytes
	if files[0].Base != "" {
		size, each = frameBytes-2, nestedFileBytes+len(files[0].Base)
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
