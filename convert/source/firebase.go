package source

var firebase = &Tool{
	Name: "firebase", Title: "Firebase Studio", Page: "https://firebase.google.com/docs/studio/set-up-gemini", Checked: "2027-01-02",
	Places: []Place{
		{Path: ".idx/airules.md", Whole: true},
		{Path: ".gemini/styleguide.md", Whole: true, Needs: ".idx", borrows: true},
	},
}
