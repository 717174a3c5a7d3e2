# A source in conflict is not copied, and one that is skipped from now on is named.
put .cursorrules 'One.\n' && dshrules convert && commit
git checkout -qb other && echo Two. >>.cursorrules && commit
git checkout -q main && echo Three. >>.cursorrules && commit
git merge -q other
dshrules convert 2>&1 | grep -q 'merge conflict' && ! has '<<<<<<<' .dsh || fault "a conflict was converted"

new && put .cursorrules 'One.\n' && put web/.cursorrules 'Two.\n' && dshrules convert && put .dsh/dshrules.yaml 'exclude: [web]\n'
dshrules convert 2>&1 | grep -q 'web/.cursorrules is no longer converted: excluded' || fault "the source is not named"
