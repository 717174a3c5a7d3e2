# The plugin sends an edit, whatever it has made of the header.
put .cursor/rules/a.mdc '---\nglobs: api/**\n---\nTabs.\n' && dshrules convert
file=.dsh/rules/cursor-a.md
echo 'Never do X.' >>$file && rewrite '/^  - /d;s#^paths:#paths: "src/**"#' $file
dshrules load | grep -F '"globs":["src/**"]' | grep -q 'Never do X' || fault "paths as a string"
rewrite 's#^paths:.*#paths: [#' $file
dshrules load | grep -F '"globs":["api/**"]' | grep -q 'Never do X' || fault "a header that is not YAML"
