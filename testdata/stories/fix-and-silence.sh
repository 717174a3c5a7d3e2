put AGENTS.md 'See `lib/a.ts` and [b](lib/b.md).\n\n<!-- dshrules-ignore stale-path -->\n- `src/kept.ts`\n- `src/too.ts`\n\nAnd `src/late.ts`.\n'
put .cursor/rules/a.mdc '# Title\n\n---\nglobs: ["lib/**"]\n---\nText.\n'
put lib/a.ts 'export const a = 1\n' && put lib/b.md 'B.\n' && put src/main.ts 1 && commit && dshrules convert && commit
git mv lib core && commit && git mv core base
dshrules check --fix --dry-run | grep -q '^+globs: base/\*\*' && git diff --quiet || fault "--dry-run is no diff, or it wrote"
dshrules check --fix >"$TMP/left"
has '`base/a.ts` and [b](base/b.md)' AGENTS.md || fault "two renames, one of them only staged, are not followed"
[[ $(grep -c '\[[a-z-]*\]$' "$TMP/left") = 1 ]] && has src/late.ts "$TMP/left" || fault "more is left than the one path after the silenced list"
commit && dshrules check --fix
git diff --quiet || fault "a second run changes something"
git clone -q --depth 1 "file://$PWD" "$TMP/shallow" && cd "$TMP/shallow" && finds stale-path || fault "a shallow clone finds nothing"
