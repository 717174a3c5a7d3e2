package write

import (
	"github.com/aymanbagabas/go-udiff"
)

// Kind is what a change does to its file.
type Kind string

// The kinds of change.
const (
	Create Kind = "create"
	Update Kind = "update"
	Remove Kind = "remove"
)

// Change is one difference between what is there and what is wanted.
type Change struct {
	Kind     Kind
	Path     string
	Old, New string
	Source   string // the rule file behind it, where there is one
	Refusal  *Refusal
}

// Refusal says why a change must not be made, and the ways out.
type Refusal struct{ Cause, Remedy string }

// Diff returns the change as a unified diff.
func (c Change) Diff() string {
	from, to := "a/"+c.Path, "b/"+c.Path
	switch c.Kind {
	case Create:
		from = "/dev/null"
	case Remove:
		to = "/dev/null"
	}
	return udiff.Unified(from, to, c.Old, c.New)
}

// RefusedError lists the changes that were refused. Nothing was written.
type RefusedError []Change

func (e RefusedError) Error() string {
	return e[0].Path + ": " + e[0].Refusal.Cause + "; " + e[0].Refusal.Remedy
}

// Refused returns a RefusedError if any change is refused, or else nil.
func Refused(changes []Change) error {
	var refused RefusedError
	for _, c := range changes {
		if c.Refusal != nil {
			refused = append(refused, c)
		}
	}
	if refused == nil {
		return nil
	}
	return refused
}
