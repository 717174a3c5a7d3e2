package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"dshrules/check/report"
	"dshrules/convert"
	"dshrules/convert/dsh"
	"dshrules/convert/words"
	"dshrules/gitscan"
)

func explainCommand(c *console) *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "show the rules that apply to a file",
		ArgsUsage: "PATH...",
		Description: `Lists each text that the model gets when it works on a file: from where, why, and its
size. Paths start at the current folder, and need not exist yet.

Examples:
  dshrules explain src/app.ts
  dshrules explain --json web/new-page.tsx api/main.go`,
		Flags: snapshotFlags(toggle("json", "print JSON")),
		Action: func(ctx *cli.Context) error {
			if !ctx.Args().Present() {
				return errors.New("explain needs a path, as in `dshrules explain src/app.ts`")
			}
			p, err := open(ctx, c)
			if err != nil {
				return err
			}
			defer p.Tree.Close()
			var files []convert.Explanation
			for _, typed := range ctx.Args().Slice() {
				name, err := fromRoot(p.Tree, typed)
				if err != nil {
					return err
				}
				files = append(files, p.Explain(name))
			}
			if ctx.Bool("json") {
				err = report.Files(c.out, files)
			} else {
				printExplanations(c, files)
			}
			printFailures(c, p)
			return cmp.Or(err, p.failure())
		},
	}
}

// fromRoot turns a path as typed into one of the snapshot.
func fromRoot(snap *gitscan.Tree, typed string) (string, error) {
	name := path.Join(snap.Prefix, filepath.ToSlash(typed))
	if filepath.IsAbs(typed) {
		rel, err := filepath.Rel(snap.Root, throughLinks(filepath.Clean(typed)))
		if err != nil {
			rel = ".."
		}
		name = filepath.ToSlash(rel)
	}
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q is outside the repository", typed)
	}
	return name, nil
}

// throughLinks resolves the symlinks in the folders of a path, as far as they exist.
func throughLinks(name string) string {
	dir := filepath.Dir(name)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	} else if dir != name {
		dir = throughLinks(dir)
	}
	return filepath.Join(dir, filepath.Base(name))
}

func printExplanations(c *console, files []convert.Explanation) {
	for i, e := range files {
		if i > 0 {
			fmt.Fprintln(c.out)
		}
		fmt.Fprintln(c.out, c.outStyle.Bold(report.Safe(e.Path)))
		t := table{{"", " BYTES", "SOURCE", "WHY"}}
		for _, r := range e.Rules {
			why := "always"
			if r.Glob != "" {
				why = "matches " + r.Glob
			}
			if r.Mode == convert.Native {
				why += ", loaded by DSH itself"
			}
			from := r.Sources[0].Path
			if len(r.Sources) > 1 {
				from += fmt.Sprintf(" and %d more", len(r.Sources)-1)
			}
			t = append(t, []string{"", fmt.Sprintf("%6s", words.Number(r.Bytes)), report.Safe(from), report.Safe(strings.TrimSuffix(why+"; "+r.LeftOut, "; "))})
		}
		if len(t) > 1 {
			t.print(c.out, c.outStyle, unpainted)
		} else {
			fmt.Fprintln(c.out, "  No rule applies.")
		}
		of := func(used, budget int) string { return words.Number(used) + " of " + words.Number(budget) }
		fmt.Fprintf(c.out, "  Total %s bytes: native %s, always-on %s, scoped %s.\n", words.Number(e.TotalBytes),
			words.Number(e.NativeBytes), of(e.AlwaysBytes, dsh.AlwaysBudget), of(e.ScopedBytes, dsh.TouchBudget))
		if e.OnRequest > 0 {
			fmt.Fprintf(c.out, "  %s can be called up by name.\n", words.Count(e.OnRequest, "more rule"))
		}
	}
}
