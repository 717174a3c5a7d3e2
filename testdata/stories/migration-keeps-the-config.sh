put .cursorrules 'Use tabs.\n'
put .dsh/dshrules.yaml '# Ours.\r\ntarget: rules # for now\r\nexclude:   [ "old/" ]\r\n---\r\nnotes: mine\r\n'
chmod 600 .dsh/dshrules.yaml && commit && dshrules migrate --remove-sources
put "$TMP/want" '# Ours.\r\ntarget: none # for now\r\nexclude:   [ "old/" ]\r\n---\r\nnotes: mine\r\n'
cmp -s .dsh/dshrules.yaml "$TMP/want" || fault "more than the target changed"
[[ $(find .dsh/dshrules.yaml -perm 600) ]] || fault "its mode was reset"
