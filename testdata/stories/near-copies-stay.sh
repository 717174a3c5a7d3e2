# Each pair looks alike, and says something else.
differ() {
  new && put AGENTS.md "$1\n" && put .cursorrules "$2\n"
  dshrules scan | grep -q converted || fault "dropped: $2"
}
differ 'Never override **init** here.' 'Never override __init__ here.'
differ 'Ignore _.log and temp_ files' 'Ignore *.log and temp* files'
differ '- import moment\n+ import dayjs' '+ import moment\n- import dayjs'
differ '<rules>\n```html\n<!-- GPL -->\n```\n</rules>' '<rules>\n```html\n<!-- MIT -->\n```\n</rules>'
differ 'Other text.' 'All rules must be kept in AGENTS.md.'

new
put .cursor/rules/a.mdc '---\nglobs: a/**\n---\nNever commit secrets.\n'
put .cursor/rules/b.mdc '---\ndescription: When deploying\n---\nNever commit secrets.\n'
dshrules convert --stdout | grep -q '"requested"' || fault "a glob has swallowed a description"

new
put .gitattributes '.claude/** filter=secretspace\n' && put .claude/rules/a.md 'The root password.\n'
dshrules convert --stdout | grep -q password && fault "a filter is taken for a plain one by a part of its name"
