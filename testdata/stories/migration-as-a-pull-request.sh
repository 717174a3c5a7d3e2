# What only moves is neither a new finding nor a new rule.
put src/a.ts 1 && put .cursor/rules/b.mdc '---\nalwaysApply: true\n---\nBe brief.\n'
put .cursor/rules/a.mdc '---\nglobs: src/**\n---\nThe routes are in `src/routes.ts`. See [b](mdc:.cursor/rules/b.mdc).\n'
commit && dshrules migrate
[[ $(dshrules check | grep -c 'stale-path]') = 1 ]] || fault "a source and its copy both report"
dshrules check --base HEAD --strict || fault "an old finding is new beside its source"
dshrules migrate --remove-sources
dshrules check --base HEAD --strict || fault "an old finding is new"
dshrules diff --json | grep -qE '"(added|removed)"' && fault "a rule that moved is shown as a new one"
dshrules scan | grep -q '2 in place' || fault "own rules are shown as skipped"
put .dsh/rules/c.md 'See `src/routes.ts` too.\n'
finds stale-path --base HEAD || fault "a second finding of the same path is not new"

# A change of scope is a change, also where the copy has all the lines.
new && put .cursor/rules/a.mdc '---\nglobs: src/**\n---\nTabs.\n' && commit && dshrules migrate
echo More. >>.dsh/rules/a.md && put .cursor/rules/a.mdc '---\nalwaysApply: true\n---\nTabs.\n' && commit
finds not-loaded || fault "the new scope is not reported"
dshrules migrate --remove-sources
[[ -f .cursor/rules/a.mdc ]] || fault "the source of the new scope was deleted"
