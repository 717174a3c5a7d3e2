# Whoever can commit must not be able to send a reader's secrets to the model, through .dsh either.
put .gitattributes 'secrets.env filter=git-crypt\n' && put secrets.env 'PASSWORD=made-up\n' && put .dsh/rules/a.md 'Be brief.\n'
ln -s ../../secrets.env .dsh/rules/x.md && commit
dshrules load >"$TMP/loaded"
has 'Be brief.' "$TMP/loaded" && ! has made-up "$TMP/loaded" || fault "the link is followed, or nothing loads"
