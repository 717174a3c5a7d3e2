text='Read [the guide](docs/gone.md) before you change anything.\n'
put .rulesync/rules/api.md "---\nglobs: [\"**/*\"]\n---\n$text"
put .cursor/rules/api.mdc "---\nglobs: [\"**/*\"]\n---\n$text"
commit && dshrules check >"$TMP/report"
grep -q '^.cursor' "$TMP/report" && fault "a finding is in a file that rulesync will overwrite"
[[ $(grep -c 'docs/gone.md"' "$TMP/report") = 1 ]] || fault "the broken link is not reported once"
dshrules check --fix
git diff --quiet || fault "--fix has changed a generator's output"
dshrules migrate | grep -q 'rulesync writes' || fault "the account does not say that rulesync will write them again"
