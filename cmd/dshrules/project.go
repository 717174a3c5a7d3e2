package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"dshrules/check"
	"dshrules/check/report"
	"dshrules/convert"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

func toggle(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

// snapshotFlags adds the flags that say what to read to a command's own.
func snapshotFlags(own ...cli.Flag) []cli.Flag {
	return append(own,
		&cli.StringFlag{Name: "C", Usage: "run as if started in `DIR`"},
		&cli.StringFlag{Name: "sources", Usage: "read only these `TOOLS`, such as cursor,kiro"},
		&cli.StringFlag{Name: "rev", Usage: "read the revision `REV`, not the working tree"},
		toggle("staged", "read the index, not the working tree"),
		toggle("ignored", "read personal rule files, which git ignores, too"))
}

func globalFlag() cli.Flag {
	return toggle("global", "read each tool's user-level rules, and write to $DSH_HOME")
}

// project is a plan, and where its changes go.
type project struct {
	*convert.Plan
	options convert.Options
	dir     string
	disk    write.Disk
}

// open builds the plan that the flags ask for. The caller closes its snapshot.
func open(ctx *cli.Context, c *console) (*project, error) {
	p := &project{dir: cmp.Or(ctx.String("C"), "."), options: convert.Options{Ignored: ctx.Bool("ignored"), Global: ctx.Bool("global"), Codes: check.Codes()}}
	for _, typed := range strings.Fields(strings.ReplaceAll(ctx.String("sources"), ",", " ")) {
		name, err := convert.Choose("tool", typed, source.Names())
		if err != nil {
			return nil, err
		}
		p.options.Sources = append(p.options.Sources, name)
	}
	if set := setFlags(ctx, "rev", "staged", "ignored", "global"); len(set) > 1 {
		return nil, fmt.Errorf("%s and %s cannot go together", set[0], set[1])
	}
	if ctx.IsSet("rev") && ctx.String("rev") == "" {
		return nil, errors.New("--rev needs a revision")
	}
	snap, err := p.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if p.Plan, err = convert.Build(snap, p.options); err != nil {
		snap.Close()
		return nil, err
	}
	for _, f := range snap.Others {
		if f.Kind == gitscan.Unreadable {
			fmt.Fprintf(c.err, "dshrules: cannot list the folder %s; untracked rules in it are not read\n", report.Safe(f.Path))
		}
	}
	return p, nil
}

func (p *project) snapshot(ctx *cli.Context) (*gitscan.Tree, error) {
	if p.options.Global {
		return p.openHome()
	}
	snap, err := gitscan.Open(p.dir, gitscan.Options{Staged: ctx.Bool("staged"), Rev: ctx.String("rev"), Enter: source.MayHoldRules})
	if err == nil {
		p.disk = write.Disk{Root: snap.Root}
	}
	return snap, err
}

// openHome reads the tools' folders in the home folder, with DSH's own as ".dsh".
func (p *project) openHome() (*gitscan.Tree, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	dshHome := cmp.Or(strings.TrimSpace(os.Getenv("DSH_HOME")), "~/"+rule.DSHDir)
	if rest, ok := strings.CutPrefix(dshHome, "~/"); ok {
		dshHome = filepath.Join(home, rest)
	}
	p.disk = write.Disk{Root: dshHome, Home: true}
	mounts := map[string]string{}
	for _, name := range source.GlobalPaths() {
		mounts[name] = filepath.Join(home, name)
	}
	for _, name := range []string{rule.RulesDir, rule.SkillsDir, rule.HomeNative, convert.ConfigPath} {
		mounts[name] = filepath.Join(dshHome, strings.TrimPrefix(name, rule.DSHDir))
	}
	return gitscan.OpenHome(home, mounts), nil
}

// show writes a path of the plan for a person.
func (p *project) show(name string) string {
	if rest, ok := strings.CutPrefix(name, rule.DSHDir); ok && p.Global {
		return "$DSH_HOME" + report.Safe(rest)
	} else if p.Global {
		name = "~/" + name
	}
	return report.Safe(name)
}

func setFlags(ctx *cli.Context, names ...string) (set []string) {
	for _, name := range names {
		if ctx.IsSet(name) {
			set = append(set, "--"+name)
		}
	}
	return set
}

// refuseToWriteFrom stops a run that would write what it read from elsewhere than the working tree.
func refuseToWriteFrom(ctx *cli.Context, waysOut string) error {
	if set := setFlags(ctx, "rev", "staged", "ignored"); len(set) > 0 {
		return fmt.Errorf("%s is only for a run that writes nothing; add %s", set[0], waysOut)
	}
	return nil
}

func askedTarget(ctx *cli.Context) (write.Target, error) {
	if !ctx.IsSet("to") {
		return "", nil
	}
	return convert.Choose("target", ctx.String("to"), []write.Target{write.Rules, write.Manifest})
}

// apply makes the changes, or for a dry run prints them.
func apply(c *console, p *project, changes []write.Change, dryRun bool) error {
	if err := write.Refused(changes); err != nil {
		return err
	}
	if dryRun {
		for _, change := range changes {
			for line := range strings.Lines(change.Diff()) {
				fmt.Fprintln(c.out, c.outStyle.Diff(report.Safe(strings.TrimSuffix(line, "\n"))))
			}
		}
		return nil
	}
	if i := slices.IndexFunc(changes, func(change write.Change) bool {
		f, _ := p.Tree.Lookup(change.Path)
		return f.OffDisk()
	}); i >= 0 {
		return fmt.Errorf("nothing was written: %s is outside the sparse checkout; run `git sparse-checkout add .dsh`", changes[i].Path)
	}
	return p.disk.Apply(changes)
}

func (p *project) failure() error {
	if p.HasFailures() {
		return errFound
	}
	return nil
}
