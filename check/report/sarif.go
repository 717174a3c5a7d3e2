package report

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"dshrules/check"
	"dshrules/convert/finding"
)

type object = map[string]any

// maxResults is what code scanning accepts in one run.
const maxResults = 25000

// SARIF prints findings as SARIF 2.1.0, with all that GitHub's code scanning requires.
func SARIF(w io.Writer, findings []finding.Finding) error {
	var rules []object
	for _, c := range check.All {
		short, _, _ := strings.Cut(c.Doc, ". ")
		rules = append(rules, object{
			"id": c.Code, "shortDescription": object{"text": short}, "fullDescription": object{"text": c.Doc},
			"help": object{"text": c.Doc}, "defaultConfiguration": object{"level": c.Severity},
		})
	}
	results, seen := []object{}, map[string]int{}
	for _, f := range findings[:min(len(findings), maxResults)] {
		fingerprint := f.Identity()
		seen[fingerprint]++
		results = append(results, object{
			"ruleId": f.Code, "level": f.Severity, "message": object{"text": sarifText.Replace(Safe(f.Message + "; " + f.Remedy))},
			"partialFingerprints": object{"primaryLocationLineHash": fmt.Sprintf("%s:%d", fingerprint, seen[fingerprint])},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": strings.ReplaceAll((&url.URL{Path: f.Path}).EscapedPath(), ":", "%3A")},
				"region":           object{"startLine": f.Line, "startColumn": 1, "endLine": f.Line, "endColumn": 2},
			}}},
		})
	}
	return JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{"tool": object{"driver": object{"name": "dshrules", "rules": rules}}, "results": results}},
	})
}

// In a SARIF message, brackets make a link.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
