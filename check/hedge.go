package check

import (
	"strings"

	"dshrules/convert/lazy"
	"dshrules/convert/markdown"
)

// A text often names a path or a command that is not meant to be there. These patterns know the usual ways of saying so.
var (
	// anExample is said of what only shows a form.
	anExample = lazy.Regexp(`(?i)\b(e\.g|eg|examples?|for instance|such as|like|samples?|templates?|hypothetical|imagine|suppose|` +
		`similar|etc|wrong|bad|incorrect|instead of|rather than)\b|❌|✗|→|->|=>|例如|示例|比如|举例|例：|如[ ：:` + "`" + `]|模板|错误`)
	// notThereYet is said of what someone or something is to make.
	notThereYet = lazy.Regexp(`(?i)\b(creat\w*|add(s|ed)?|new|writes?|writing|written|generat\w*|outputs?|sav\w*|produc(e|es|ed)|emits?|scaffold\w*|` +
		`cop(y|ies)|put|place[sd]?|stor(e|ed)|record|append|install\w*|download\w*|optional\w*|future|planned|todo|will|would|` +
		`if|unless|when|whether|or|any|may|might|missing)\b|创建|新建|新增|添加|生成|输出|写入|保存|放在|放到|存放|如果|若|可选|计划|或`)
	// notThereNow is said of what has gone, or must not come.
	notThereNow = lazy.Regexp(`(?i)\b(no longer|removed?|deleted?|retired|replace[sd]|renamed|moved|formerly|previous(ly)?|old|legacy|deprecated|` +
		`used to|was|were|there is no|there's no|has no|not exist|don'?t|do not|never|no|not|avoid)\b|已删除|已移除|不再|不存在|不要|禁止|废弃|旧|原来|不使用`)
	// gone is the part of that which holds even for a path that git once had.
	gone = lazy.Regexp(`(?i)\b(no longer|removed|deleted|retired|replaced|renamed|formerly|previously|used to|there is no|not exist|recreate|reintroduce)\b|已删除|已移除|不再|不存在|已废弃`)
)

// sentenceOf returns the sentence around a snippet, without any code in it.
func sentenceOf(s markdown.Snippet, text string) string {
	before, after := wordsAround(s, text)
	return before + after
}

func wordsAround(s markdown.Snippet, text string) (before, after string) {
	const reach = 300
	before = strings.TrimRight(text[max(0, s.Start-reach):s.Start], "`")
	after = strings.TrimLeft(text[s.End:min(len(text), s.End+reach)], "`")
	if ends := sentenceEnd().FindAllStringIndex(before, -1); ends != nil {
		before = before[ends[len(ends)-1][1]-1:]
	}
	if end := sentenceEnd().FindStringIndex("``" + after); end != nil {
		after = after[:max(0, end[0]-len("``"))]
	}
	return codeSpan().ReplaceAllString(before, "`") + "`", codeSpan().ReplaceAllString(after, "`")
}

var (
	sentenceEnd = lazy.Regexp(`[a-z)` + "`" + `]{2}[.!?] [A-Z*]|。|\n\s*\n|\n\s*(?:[-*+|#]|\d+\.)|\|\n`)
	codeSpan    = lazy.Regexp("`[^`]*`")
)

// isHedged reports whether the words around a snippet allow that what it names is not there.
func isHedged(s markdown.Snippet, text string) bool {
	before, after := wordsAround(s, text)
	above := codeSpan().ReplaceAllString(s.Heading, "")
	if strings.HasSuffix(strings.TrimRight(s.Lead, "*"), ":") || strings.HasSuffix(s.Lead, "：") {
		above += " " + codeSpan().ReplaceAllString(s.Lead, "")
	}
	return anExample().MatchString(before+" "+above) || notThereYet().MatchString(before) || notThereNow().MatchString(before) ||
		aboutMaking().MatchString(above) || afterthought().MatchString(after) || gone().MatchString(after)
}

// afterthought is what may follow a path to say the same.
var afterthought = lazy.Regexp(`(?i)\b(if|optional\w*|etc|created?|generated|written|will|would|example)\b|^\W*(or|→|->)|如果|若|可选|自动生成|创建|新建|等`)

// aboutMaking is a heading or a lead under which paths are still to be made.
var aboutMaking = lazy.Regexp(`(?i)\b(creat\w*|adding|new|generat\w*|outputs?|produces?|deliverables?|artifacts?|if|optional|planned|future|naming|legacy|removed|deprecated)\b|创建|新建|新增|生成|输出|命名|如果`)
