package source

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/rule"
)

// Delivery says how much of a native file DSH sends.
type Delivery int

// What DSH does with a native file.
const (
	Whole     Delivery = iota
	Repeat             // it equals an earlier file of its folder, which is sent instead
	Omitted            // left out to fit the budget
	Truncated          // cut to fit the budget
	Unusable           // DSH cannot read it
)

// The bytes that DSH 0.1.0-rc.8 puts around native files, not counting paths.
const (
	frameBytes        = 37
	rootIntroBytes    = 235
	rootFileBytes     = 23
	nestedFileBytes   = 227
	omittedNoticeSize = 52
)

// deliver works out DSH's budget for each folder's native files: it leaves out
// the earlier files first, and cuts the last if that alone is too large.
func deliver(natives []*File) {
	folders := map[string][]*File{}
	for _, n := range natives {
		if n.Delivery = Unusable; n.IsRule() {
			folders[n.Base] = append(folders[n.Base], n)
		}
	}
	for _, files := range folders {
		slices.SortFunc(files, func(a, b *File) int {
			return slices.Index(nativeNames, path.Base(a.Path)) - slices.Index(nativeNames, path.Base(b.Path))
		})
		var distinct []*File
		for _, n := range files {
			if i := slices.IndexFunc(distinct, func(d *File) bool { return strings.TrimSpace(d.Text) == strings.TrimSpace(n.Text) }); i >= 0 {
				n.Delivery, n.Repeats = Repeat, distinct[i]
			} else {
				n.Delivery, distinct = Whole, append(distinct, n)
			}
		}
		for i := 0; i < len(distinct) && messageSize(distinct, i) > rule.NativeBudget; i++ {
			if distinct[i].Delivery = Omitted; i == len(distinct)-1 {
				distinct[i].Delivery = Truncated
			}
		}
	}
}

func messageSize(files []*File, omitted int) int {
	size, each := frameBytes+rootIntroBytes, rootFileBytes
	if base := files[0].Base; base != "" {
		size, each = frameBytes-2, nestedFileBytes+len(base)
	}
	for i, f := range files {
		if i < omitted {
			size += len(f.Path) + len(", ")
		} else {
			size += each + len(f.Path) + len(f.Text)
		}
	}
	if omitted > 0 {
		size += omittedNoticeSize - len(", ")
	}
	return size
}
