package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"dshrules/convert"
	"dshrules/convert/config"
	"dshrules/convert/dsh"
	"dshrules/convert/paths"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// openHome reads the tools' folders in the home folder, with DSH's own as ".dsh".
func openHome(*cli.Context) (*gitscan.Tree, site, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, site{}, err
	}
	dshHome := cmp.Or(strings.TrimSpace(os.Getenv("DSH_HOME")), "~/"+dsh.Dir)
	if rest, ok := strings.CutPrefix(dshHome, "~/"); ok {
		dshHome = filepath.Join(home, rest)
	}
	mounts := map[string]string{}
	for _, name := range convert.Home.Roots() {
		if !paths.Within(name, dsh.Dir) {
			mounts[name] = filepath.Join(home, name)
		}
	}
	for _, name := range []string{dsh.RulesDir, dsh.SkillsDir, dsh.HomeNative, config.Path} {
		mounts[name] = filepath.Join(dshHome, strings.TrimPrefix(name, dsh.Dir))
	}
	tree := gitscan.OpenHome(home, mounts)
	spell := func(name string) string {
		if rest, ok := strings.CutPrefix(name, dsh.Dir); ok {
			return "$DSH_HOME" + rest
		}
		return tree.Spell(name)
	}
	return tree, site{
		layout: convert.Home, disk: write.Disk{Root: dshHome, Home: true}, spell: spell,
		afterFirstConvert: "add the dshrules-loader plugin to DSH, which loads them in every project",
		afterConvert:      "nothing: the plugin reads them again at each turn",
	}, nil
}
