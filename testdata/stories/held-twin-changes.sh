# One twin is out of reach, and the other changes.
put docs/a.md 'Shared.\n' && put .cursorrules 'Shared.\n' && mkdir -p .claude/rules && ln -s ../../docs/a.md .claude/rules/a.md
dshrules convert && rm docs/a.md && put .cursorrules 'Never drop tables.\n'
finds drift || fault "the change is no drift"
dshrules convert
has 'Never drop tables.' .dsh && has 'Shared.' .dsh || fault "one of the two texts is missing"
