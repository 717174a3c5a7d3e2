package source

import (
	"slices"
	"strings"

	"dshrules/convert/outcome"
	"dshrules/gitscan"
)

var settingsPlace = &Place{HasOtherUse: true}

// claimNamedPlaces reads the tools' settings files, and claims the places that
// they name. It returns the settings files that could not be read.
func (r *Reader) claimNamedPlaces() (failed []Unread) {
	for _, t := range r.layout.tools {
		for _, settings := range t.Settings {
			for _, entry := range slices.Concat(r.tree.Files, r.tree.Others) {
				base, ok := strings.CutSuffix("/"+entry.Path, "/"+settings.Path)
				if ok {
					failed = append(failed, r.claimNamedBy(t, settings, entry, strings.TrimPrefix(base, "/"))...)
				}
			}
		}
	}
	return failed
}

func (r *Reader) claimNamedBy(t *Tool, settings Settings, entry gitscan.File, base string) (failed []Unread) {
	candidate := Candidate{Path: entry.Path, Tool: t, Place: settingsPlace, Name: "settings", Entry: entry}
	file, unread := r.Open(candidate, MaxSize)
	if unread != nil && unread.Outcome.Status() == outcome.Failed {
		return []Unread{*unread}
	}
	if unread != nil {
		return nil
	}
	places, err := settings.Read(file.Text)
	if err != nil {
		// The text is not kept for any check to quote, since settings may hold keys.
		return []Unread{{Candidate: candidate, Outcome: outcome.Failure(err)}}
	}
	for _, place := range places {
		named := r.layout.named(settings, place)
		r.claims.add(claim{t, &named, base})
	}
	return nil
}
