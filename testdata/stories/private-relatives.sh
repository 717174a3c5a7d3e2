# No committed symlink, linked folder or import reaches an ignored or encrypted file, even a rule file.
git config filter.crypt.clean cat
put .gitattributes 'ops/** filter=crypt\n.roo/** filter=crypt\nweb/AGENTS.md filter=crypt\n*.txt filter=lfs\n'
put .gitignore '.kiro/\nnotes/\n'
put ops/plan.md 'ENCRYPTED note.\n'
put notes/a.md 'IGNORED note.\n'
put .kiro/steering/me.md '---\ninclusion: manual\n---\nMine.\n'
put .roo/rules/team.md 'Unlocked rule.\n'
put web/AGENTS.md 'Shared by chance.\n' && put web/.cursorrules 'Shared by chance.\n'
put .clinerules/plain.txt 'In the clear.\n'
put GEMINI.md 'Public.\n\n@ops/plan.md\n@.kiro/steering/me.md\n@.roo/rules/team.md\n'
put CLAUDE.md '@ops/plan.md\n@notes/a.md\n'
ln -s ops/plan.md .cursorrules && ln -s .kiro/steering/me.md .windsurfrules
mkdir .claude .trae && ln -s ../notes .claude/rules && ln -s ../ops .trae/rules
commit
for flag in --ignored --staged; do
  dshrules convert --stdout $flag >"$TMP/out$flag"
  grep -E 'ENCRYPTED|IGNORED' "$TMP/out$flag" && fault "$flag: a private file is in a rule"
done
[[ $(grep -c 'Mine\.' "$TMP/out--ignored") = 1 && $(grep -c '"manual"' "$TMP/out--ignored") = 1 ]] || fault "a committed file widened a personal rule"
has 'Unlocked rule' "$TMP/out--ignored" || fault "the owner does not get an encrypted rule"
dshrules convert
grep -rE 'Mine|Unlocked' .dsh && fault "a personal rule was written"
has 'Shared by chance' .dsh || fault "text was dropped for an AGENTS.md that only some can read"
has 'In the clear' .dsh || fault "a filter that does not encrypt made a rule personal"
