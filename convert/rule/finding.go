package rule

import "cmp"

// Severity says how much a finding matters.
type Severity string

// The severities. Off is a setting, and never on a finding.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
	Off     Severity = "off"
)

// Severities lists them, worst first.
var Severities = []Severity{Error, Warning, Note, Off}

// Finding is one problem at one place.
type Finding struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"` // from 1
	Message  string   `json:"message"`
	Remedy   string   `json:"remedy"`
	Diff     string   `json:"diff,omitempty"`
	// Key identifies the finding across revisions where Message holds sizes that move.
	Key string `json:"-"`
}

// Identity is what stays the same in a finding from one revision to the next.
func (f Finding) Identity() string { return ShortHash(f.Code, f.Path, cmp.Or(f.Key, f.Message)) }
