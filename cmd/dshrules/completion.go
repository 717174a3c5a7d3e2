package main

import (
	"fmt"
	"strings"

	"dshrules/convert/words"

	"github.com/urfave/cli/v2"
)

func completionCommand(c *console) *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a completion script for bash, zsh or fish",
		ArgsUsage: "SHELL",
		Description: `Examples:
  source <(dshrules completion bash)
  dshrules completion fish > ~/.config/fish/completions/dshrules.fish`,
		Action: func(ctx *cli.Context) error {
			shell, err := words.Choose("shell", ctx.Args().First(), []string{"bash", "zsh", "fish"})
			if err != nil {
				return err
			}
			var names []string
			var cases strings.Builder
			for _, command := range ctx.App.VisibleCommands() {
				names = append(names, command.Name)
				fmt.Fprintf(&cases, "    %s) choices=%q ;;\n", command.Name, strings.Join(flagNames(command), " "))
			}
			script := fmt.Sprintf(map[string]string{"bash": bashCompletion, "zsh": zshCompletion}[shell], cases.String(), strings.Join(names, " "))
			if shell == "fish" {
				script, err = ctx.App.ToFishCompletion()
			}
			fmt.Fprint(c.out, script)
			return err
		},
	}
}

const bashCompletion = `_dshrules() {
  local choices
  case ${COMP_WORDS[1]} in
%s    *) choices=%q ;;
  esac
  if [[ $COMP_CWORD = 1 || $2 = -* ]]; then COMPREPLY=($(compgen -W "$choices" -- "$2")); fi
}
complete -o default -F _dshrules dshrules
`

const zshCompletion = `#compdef dshrules
_dshrules() {
  local choices
  case $words[2] in
%s    *) choices=%q ;;
  esac
  if [[ $CURRENT = 2 || $PREFIX = -* ]]; then compadd -- ${=choices}; else _files; fi
}
if [[ $funcstack[1] = _dshrules ]]; then _dshrules "$@"; else compdef _dshrules dshrules; fi
`

// manCommand serves the release build.
func manCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "man", Usage: "print the manual page", Hidden: true,
		Action: func(ctx *cli.Context) error {
			page, err := ctx.App.ToManWithSection(1)
			fmt.Fprint(c.out, page)
			return err
		},
	}
}
