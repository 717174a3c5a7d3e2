package source

var amazonQ = &Tool{
	Name: "amazonq", Title: "Amazon Q", Checked: "2027-01-02",
	Page: "https://github.com/aws/amazon-q-developer-cli/blob/main/crates/agent/src/agent/agent_config/definitions.rs",
	Places: []Place{
		{Path: ".amazonq/rules/", Suffixes: markdownFiles, Whole: true},
		{Path: "AmazonQ.md", Whole: true, RootOnly: true},
	},
}
