// Package secret finds credentials of well-known shapes in text, and hides them.
package secret

import (
	"regexp"
	"slices"
	"strings"

	"dshrules/convert/lazy"
	"dshrules/convert/lists"
	"dshrules/convert/textfile"
)

// Secret is one credential in a text.
type Secret struct {
	textfile.Span
	Kind string // such as "a GitHub token"
}

// shape is what one issuer's credentials look like. The first group of its pattern is the part that is random.
type shape struct {
	kind    string
	starts  []string // a text without any of these needs no search
	pattern func() *regexp.Regexp
}

func newShape(kind, starts, rest string) shape {
	words := strings.Fields(starts)
	return shape{kind, words, lazy.Regexp(`^(?:` + strings.Join(lists.Map(words, regexp.QuoteMeta), "|") + `)` + rest)}
}

// gap is white space, also as JSON or a quotation in Markdown writes it.
const gap = `(?:\\[rn]|[\s>])`

var shapes = []shape{
	newShape("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", `([A-Za-z0-9]{36,255})`),
	newShape("a GitHub token", "github_pat_", `(\w{70,255})`),
	newShape("a GitLab token", "glpat-", `([\w-]{20,})`),
	newShape("an Anthropic key", "sk-ant-", `([\w-]{80,})`),
	newShape("an OpenAI key", "sk-proj- sk-svcacct- sk-admin-", `([\w-]{48,})`),
	newShape("an OpenRouter key", "sk-or-v1-", `([0-9a-f]{64})`),
	newShape("a model provider's key", "sk-", `([0-9a-f]{32}|[A-Za-z0-9]{48})\b`),
	newShape("an AWS access key", "AKIA ASIA", `([A-Z2-7]{16})\b`),
	newShape("an AWS secret key", "AWS_SECRET_ACCESS_KEY aws_secret_access_key", `[ \t=:"'\\]{1,8}([A-Za-z0-9+/]{40})`),
	newShape("an Alibaba Cloud key", "LTAI", `([A-Za-z0-9]{12,20})\b`),
	newShape("a Tencent Cloud key", "AKID", `([A-Za-z0-9]{32})\b`),
	newShape("a Google API key", "AIza", `([\w-]{35})`),
	newShape("a Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs-", `\d{8,}-([A-Za-z0-9-]{24,})`),
	newShape("a Slack webhook", "hooks.slack.com/services/", `T\w+/B\w+/([A-Za-z0-9]{24})`),
	newShape("a Stripe key", "sk_live_ rk_live_", `([A-Za-z0-9]{24,})`),
	newShape("an npm token", "npm_", `([A-Za-z0-9]{36})\b`),
	newShape("a PyPI token", "pypi-AgEIcHlwaS5vcmc", `([\w-]{50,})`),
	newShape("a Hugging Face token", "hf_", `([A-Za-z]{34})\b`),
	newShape("a SendGrid key", "SG.", `([\w-]{22}\.[\w-]{43})`),
	newShape("a private key", "-----BEGIN", `[ A-Z]* PRIVATE KEY(?: BLOCK)?-----`+gap+`+(?:[\w-]+: [^\n\\]*`+gap+`+)*((?:[A-Za-z0-9+/=]{40,}`+gap+`*){2,}[A-Za-z0-9+/=]*)`),
}

// maxLength is more than any credential has.
const maxLength = 16 << 10

// Find returns the credentials in a text, in order. A placeholder, such as "ghp_xxxx…", is none.
func Find(text string) []Secret {
	var found []Secret
	for _, s := range shapes {
		for _, start := range s.starts {
			found = append(found, s.findAt(text, start)...)
		}
	}
	slices.SortStableFunc(found, func(a, b Secret) int { return a.Start - b.Start })
	return slices.CompactFunc(found, func(a, b Secret) bool { return a.Start == b.Start })
}

func (s shape) findAt(text, start string) []Secret {
	var found []Secret
	for at := 0; ; {
		next := strings.Index(text[at:], start)
		if next < 0 {
			return found
		}
		begin := at + next
		at = begin + len(start)
		if endsInWord(text[:begin]) {
			continue
		}
		match := s.pattern().FindStringSubmatch(text[begin:min(len(text), begin+maxLength)])
		if match == nil {
			continue
		}
		at = begin + len(match[0])
		if looksRandom(match[1]) {
			found = append(found, Secret{textfile.Span{Start: begin, End: at}, s.kind})
		}
	}
}

// endsInWord is false after an escape, such as JSON's "\n" or a URL's "%3D".
func endsInWord(text string) bool {
	last := len(text) - 1
	isEscape := last >= 1 && text[last-1] == '\\' || last >= 2 && text[last-2] == '%'
	return last >= 0 && isLetterOrDigit(text[last]) && !isEscape
}

func isLetterOrDigit(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }

var madeUp = strings.Fields("example sample placeholder redacted changeme your dummy xxxxx 00000 12345 abcdef qwerty")

func looksRandom(text string) bool {
	const fewestDistinct = 9
	lower := strings.ToLower(text)
	// A long key has any short word in it by chance, so only its start counts.
	lower = lower[:min(len(lower), 64)]
	isMadeUp := slices.ContainsFunc(madeUp, func(word string) bool { return strings.Contains(lower, word) })
	return !isMadeUp && len(lists.Unique([]byte(text))) >= fewestDistinct
}

// keyLine is a line of a private key on its own, as a diff shows one.
var keyLine = lazy.Regexp(`(?m)^([-+ \t>]*)[A-Za-z0-9+/]{64,76}={0,2}$`)

const hidden = "[secret]"

// Hide returns a text with each credential blotted out.
func Hide(text string) string {
	if len(text) < len("LTAI")+12 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range Find(text) {
		if s.Start >= done {
			out.WriteString(text[done:s.Start] + hidden)
			done = s.End
		}
	}
	text = out.String() + text[done:]
	if !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(word) >= 64 }) {
		return text
	}
	return keyLine().ReplaceAllString(text, "${1}"+hidden)
}
