# Two copies merge only where one rule can do the work of both.
rules() { dshrules convert --stdout | grep -c '"id"'; }
skill='---\nname: deploy\ndescription: Deploy\n---\nRun scripts/deploy.sh.\n'
for package in api web; do put $package/.claude/skills/deploy/SKILL.md "$skill" && put $package/.claude/skills/deploy/scripts/deploy.sh same; done
[[ $(rules) = 1 ]] || fault "two equal skills are not merged"
put web/.claude/skills/deploy/scripts/deploy.sh other
[[ $(rules) = 2 ]] || fault "skills with different scripts are merged"

new && put .cursor/rules/a.mdc '---\ndescription: When handling passwords\n---\nHash them.\n' && put pkg/.cursorrules 'Hash them.\n'
dshrules convert --stdout | grep -q '"requested"' || fault "a package's twin has narrowed a requested rule"

new && put a/x.md x && put b/y.md y
for package in a b; do put $package/GEMINI.md 'See [x](x.md) and [y](y.md).\n'; done
dshrules convert && has '(a/x.md)' .dsh && has '(b/y.md)' .dsh || fault "a twin's link was lost"
