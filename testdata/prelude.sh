# shellcheck shell=bash
# What a story may use. It starts in a new, empty repository, with a home folder of its own.
TMP=$PWD
export BINARY
BINARY=$(command -v dshrules)
export HOME=$TMP/home
unset DSH_HOME XDG_CONFIG_HOME
mkdir "$HOME"

new() { cd "$(mktemp -d "$TMP/repo.XXXX")" && git init -qb main || exit; }
put() { mkdir -p "$(dirname "$1")" && printf '%b' "$2" >"$1" || exit; } # FILE TEXT, with \n for a line end
commit() { git add -A && git -c gc.auto=0 commit -qm step || exit; }
has() { grep -rqF --exclude-dir=.git -- "$1" "${2:-.}"; } # TEXT [FILE or FOLDER]
finds() { dshrules check --format json "${@:2}" | grep -qE "\"code\": *\"$1\""; } # CODE ARG...
fault() { echo "FAULT: $*"; }

new
