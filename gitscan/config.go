package gitscan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	gitconfig "github.com/go-git/go-git/v5/plumbing/format/config"
)

// config holds the git settings that can change a listing.
type config map[string]string

var configKeys = []string{
	"core.bare", "core.worktree", "core.symlinks", "core.ignorecase", "core.excludesfile", "core.usereplacerefs",
	"extensions.objectformat", "extensions.refstorage", "extensions.worktreeconfig",
}

func (c config) isTrue(key string) bool {
	_, set := c[key]
	return set && !c.isFalse(key)
}

func (c config) isFalse(key string) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(c[key]))
}

func readConfig(r *repo) (config, error) {
	c, cause := readConfigFiles(r)
	if cause == nil {
		return c, nil
	}
	if r.gitDir != "" {
		// git leaves out the local config of a checkout that it distrusts; this makes it say so.
		if _, err := r.runGit(cause.Error(), "rev-parse", "--git-dir"); err != nil {
			return nil, err
		}
	}
	out, err := r.runGit(cause.Error(), "config", "--list", "-z")
	c = config{}
	for entry := range strings.SplitSeq(out, "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		c[key] = value
	}
	return c, err
}

func readConfigFiles(r *repo) (config, error) {
	fromEnv := strings.ToLower(strings.Join(slices.DeleteFunc(os.Environ(), func(v string) bool {
		return !strings.HasPrefix(v, "GIT_CONFIG_KEY_") && !strings.HasPrefix(v, "GIT_CONFIG_PARAMETERS=")
	}), " "))
	if slices.ContainsFunc(configKeys, func(key string) bool { return strings.Contains(fromEnv, key) }) {
		return nil, errors.New("git settings come from the environment")
	}
	c := config{}
	for _, name := range configFiles(r) {
		if err := c.load(name, 0); err != nil {
			return nil, err
		}
	}
	if c.isTrue("extensions.worktreeconfig") {
		return c, c.load(filepath.Join(r.gitDir, "config.worktree"), 0)
	}
	return c, nil
}

func configFiles(r *repo) []string {
	var files []string
	if os.Getenv("GIT_CONFIG_NOSYSTEM") == "" {
		system := "/etc/gitconfig"
		if runtime.GOOS == "windows" {
			system = filepath.Join(os.Getenv("ProgramFiles"), "Git", "etc", "gitconfig")
		}
		files = append(files, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), system))
	}
	if global, set := os.LookupEnv("GIT_CONFIG_GLOBAL"); set {
		files = append(files, global)
	} else {
		files = append(files, xdgPath("config"), expandHome("~/.gitconfig"))
	}
	if r.gitDir != "" {
		files = append(files, filepath.Join(r.commonDir, "config"))
	}
	return files
}

const (
	maxIncludeDepth = 10
	maxSettingsSize = 100 << 20 // git's own limit on an ignore file
)

// load adds one file's settings, or says why only git can.
func (c config) load(name string, depth int) error {
	data, _ := readDisk(name, Regular, maxSettingsSize) // every config file is optional
	parsed := gitconfig.New()
	decoder := gitconfig.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	if decoder.Decode(parsed) != nil || depth > maxIncludeDepth {
		return fmt.Errorf("%s has syntax that go-git cannot read", name)
	}
	for _, section := range parsed.Sections {
		for _, option := range section.Options {
			if key := strings.ToLower(section.Name + "." + option.Key); slices.Contains(configKeys, key) {
				c[key] = option.Value
			}
		}
	}
	own := maps.Clone(c)
	for _, include := range parsed.Section("include").OptionAll("path") {
		if err := c.load(absolute(filepath.Dir(name), expandHome(include)), depth+1); err != nil {
			return err
		}
	}
	// Which of two values wins, and whether a condition holds, is left to git.
	for key, value := range own {
		if c[key] != value {
			return fmt.Errorf("%s and a file that it includes both set %s", name, key)
		}
	}
	for _, condition := range parsed.Section("includeIf").Subsections {
		for _, include := range condition.OptionAll("path") {
			included := config{}
			if included.load(absolute(filepath.Dir(name), expandHome(include)), depth+1) != nil || len(included) > 0 {
				return fmt.Errorf("%s has a conditional include that changes what git lists", name)
			}
		}
	}
	return nil
}

func xdgPath(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git", name)
}

func expandHome(name string) string {
	rest, ok := strings.CutPrefix(name, "~/")
	if !ok {
		return name
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("HOME"), home, os.DevNull), rest)
}
