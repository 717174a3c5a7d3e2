put .claude/rules/style.md 'Use tabs.\n' && put .cursor/rules/style.mdc '---\nalwaysApply: true\n---\nUse tabs.\n\nOnly Cursor says this.\n'
put .claude/commands/ship.md 'Ship it.\n' && put src/a 1
finds diverged-copy || fault "two rules of one name are not reported"
dshrules migrate --dry-run 2>&1 | grep -qF 'prefer: [claude]' || fault "prefer is not offered"
put .dsh/dshrules.yaml 'prefer: [claude]\noverrides:\n  ".claude/**": {globs: ["src/**"]}\n'
dshrules convert
has 'Only Cursor' .dsh && fault "the rule that is not preferred is converted"
dshrules scan | grep -q 'Only Cursor says this' || fault "scan does not show the lost line"
has 'src/**' .dsh/rules/claude-style.md || fault "a pattern does not work in overrides"
[[ -e .dsh/skills/ship/SKILL.md ]] || fault "a pattern has taken a command's name"
put .dsh/dshrules.yaml 'kinds: [rule]\n' && dshrules convert
[[ -e .dsh/skills/ship ]] && fault "kinds does not leave commands out"
