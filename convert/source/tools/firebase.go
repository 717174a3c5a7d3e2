package tools

import "dshrules/convert/source"

var firebase = &source.Tool{
	Name: "firebase", Title: "Firebase Studio", Page: "https://firebase.google.com/docs/studio/set-up-gemini", Checked: "2027-01-02",
	Places: []source.Place{
		{Path: ".idx/airules.md", NoHeader: true},
		{Path: ".gemini/styleguide.md", NoHeader: true, Needs: ".idx", HasOtherUse: true},
	},
}
