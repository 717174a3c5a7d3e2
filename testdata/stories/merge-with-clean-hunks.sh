# Git merges some lines of the output and not others, so neither side of the conflict is a version that ever was.
merge() {
  new
  git config merge.conflictStyle diff3
  put .cursor/rules/a.mdc '---\nglobs: a/**\n---\none\n\n2\n\n3\n\nfour\n\n5\n\n6\n\nseven\n' && dshrules convert --to "$1" && commit
  git checkout -qb other && rewrite 's/one/ONE/;s/four/theirs/;s#a/#b/#' .cursor/rules/a.mdc && dshrules convert && commit
  git checkout -q main && rewrite 's/seven/SEVEN/;s/four/ours/' .cursor/rules/a.mdc && dshrules convert && commit
  git merge other
  put .cursor/rules/a.mdc '---\nglobs: b/**\n---\nONE\n\n2\n\n3\n\nboth\n\n5\n\n6\n\nSEVEN\n'
}
for target in rules manifest; do
  merge $target
  dshrules convert && dshrules check && has both .dsh && ! has '<<<<<<<' .dsh || fault "$target: the conflict is not repaired"
  merge $target
  rewrite 's/SEVEN/by hand/' "$(grep -rl SEVEN .dsh)"
  dshrules convert
  has 'by hand' .dsh || fault "$target: an edit beside the conflict was overwritten"
done
