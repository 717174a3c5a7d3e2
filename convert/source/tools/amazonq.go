package tools

import "dshrules/convert/source"

var amazonQ = &source.Tool{
	Name: "amazonq", Title: "Amazon Q", Checked: "2027-01-02",
	Page: "https://github.com/aws/amazon-q-developer-cli/blob/main/crates/agent/src/agent/agent_config/definitions.rs",
	Places: []source.Place{
		{Path: ".amazonq/rules/", Suffixes: markdownFiles, NoHeader: true},
		{Path: "AmazonQ.md", NoHeader: true, RootOnly: true},
	},
}
