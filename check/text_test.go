package check

import "testing"

func TestFirstHidden(t *testing.T) {
	for line, want := range map[string]bool{
		"a\u200bb": true, "a\u200db": true, "a\u202eb": true, "a\U000E0041": true, "a\ufeffb": true, "😀\U000E0100\U000E0101": true,
		"🏴\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F": false, "🏴\U000E0069\U000E0067": true,
		"🧑\u200d🍳 ❤\ufe0f\u200d🔥": false, "می\u200cخواهم": false, "ไทย\u200bไทย": false, "\u200b```": false, "`\u2060a`": true,
	} {
		if _, got := firstHidden(line); got != want {
			t.Errorf("%+q: got %v", line, got)
		}
	}
}
