package tools

import (
	"dshrules/convert/header"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

// The ways of stating a mode that several tools share.

// byKeyword reads a key whose value names the mode. An unknown one is never always.
func byKeyword(key string, modes map[string]rule.Mode, withoutKey source.ModeFunc) source.ModeFunc {
	return func(h header.Header) rule.Mode {
		field := h.Get(key)
		if field.IsEmpty() {
			return withoutKey(h)
		}
		word := field.Word()
		for keyword, mode := range modes {
			if header.Plain(keyword) == word {
				return mode
			}
		}
		return source.ByFields
	}
}

// scopedBy is always, unless one of the keys holds patterns.
func scopedBy(keys ...string) source.ModeFunc {
	return func(h header.Header) rule.Mode {
		if len(h.Get(keys...).Patterns()) > 0 {
			return rule.Glob
		}
		return source.AlwaysByDefault
	}
}

// asCursorOrAlways follows Cursor where the header has Cursor's keys.
func asCursorOrAlways(h header.Header) rule.Mode {
	if h.Get("alwaysApply", "globs", "description").Exists() {
		return cursorMode(h)
	}
	return source.AlwaysByDefault
}
