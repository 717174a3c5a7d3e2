package convert

import (
	"strings"

	"dshrules/convert/config"
	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// stage is what differs between a repository that converts and one that has migrated.
type stage struct {
	// migrated records the sources that migrate has dealt with.
	migrated map[string]config.Migrated
	// rulesInPlace are rules that need no second copy, wherever their text is found again.
	rulesInPlace []rule.Rule
	// loadsConverted is false once only the files in .dsh load.
	loadsConverted bool
}

func stageOf(c config.Config, own []rule.Rule) stage {
	if c.Target != config.None {
		return stage{loadsConverted: true}
	}
	return stage{migrated: c.Migrated, rulesInPlace: own}
}

// settled returns the outcome of a doc that migrate has dealt with, as the doc is now.
func (s stage) settled(d *source.Doc) (why outcome.Outcome, isSettled bool) {
	record, found := s.migrated[d.Path]
	return outcome.Because(outcome.Migrated, record.To), found && record.Hash == Fingerprint(d)
}

func (s stage) unsettled(docs []*source.Doc) []*source.Doc {
	return lists.Filter(docs, func(d *source.Doc) bool {
		_, isSettled := s.settled(d)
		return !isSettled
	})
}

func (s stage) loaded(converted []rule.Rule) []rule.Rule {
	if !s.loadsConverted {
		return nil
	}
	return converted
}

// Fingerprint changes when a source does, or what it imports.
// Configs hold it, so the same texts must always give the same fingerprint.
func Fingerprint(d *source.Doc) string {
	parts := []string{strings.TrimSpace(d.File.Text)}
	for _, imported := range d.Body.Imports {
		parts = append(parts, strings.TrimSpace(imported.Text))
	}
	return rule.ShortHash(parts...)
}
