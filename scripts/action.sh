#!/usr/bin/env bash
# The steps of action.yml. Inputs come through the environment, never the script's text.
set -euo pipefail

folder=$RUNNER_TEMP/dshrules
program=$folder/dshrules
[[ ${RUNNER_OS:-} != Windows ]] || program+=.exe

fail() {
  echo "::error title=dshrules::$1"
  exit 2
}

locate() {
  cd "$GITHUB_ACTION_PATH"
  local sum
  sum=$(find go.mod go.sum cmd convert check gitscan -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | cksum)
  {
    echo "folder=$folder"
    echo "key=dshrules-${RUNNER_OS:-}-${RUNNER_ARCH:-}-${sum// /-}"
    # From 1.21, Go fetches the toolchain that go.mod asks for.
    if [[ $(go env GOTOOLCHAIN 2>/dev/null) ]]; then echo "has-go=true"; fi
  } >>"$GITHUB_OUTPUT"
}

build() {
  cd "$GITHUB_ACTION_PATH"
  # The job's own Go settings are for the job's own code.
  env -u GOOS -u GOARCH GOFLAGS=-buildvcs=false GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 go build -o "$program" ./cmd/dshrules
}

in_repo() { git -C "${INPUT_WORKING_DIRECTORY:-.}" "$@" 2>/dev/null; }
commit_of() { in_repo rev-parse --verify --quiet --end-of-options "$1^{commit}"; }

# Prints the base's commit, fetching it where a shallow clone lacks it.
fetch_base() {
  commit_of "$1" && return
  local depth=()
  [[ $(in_repo rev-parse --is-shallow-repository) != true ]] || depth=(--depth=1)
  if [[ $1 =~ ^HEAD(\^|~([0-9]*))$ ]]; then
    in_repo fetch --quiet --no-tags --deepen="${BASH_REMATCH[2]:-1}" origin "$(commit_of HEAD)" && commit_of "$1"
  else
    in_repo fetch --quiet --no-tags ${depth[@]+"${depth[@]}"} -- origin "${1#origin/}" && commit_of FETCH_HEAD && return
    # A clone that may not fetch can still have the branch from its checkout.
    commit_of "origin/$1"
  fi
}

check() {
  local flags=(-C "${INPUT_WORKING_DIRECTORY:-.}") base
  [[ -z ${INPUT_TARGET:-} ]] || flags+=(--to "$INPUT_TARGET")
  [[ -z ${INPUT_SOURCES:-} ]] || flags+=(--sources "$INPUT_SOURCES")
  case ${INPUT_STRICT:-false} in
    true | True | TRUE) flags+=(--strict) ;;
    false | False | FALSE) ;;
    *) fail "The input strict must be true or false." ;;
  esac
  # A push that creates a branch has all zeros for its earlier commit.
  if [[ ! ${INPUT_BASE:-} =~ ^0*$ ]]; then
    base=$(fetch_base "$INPUT_BASE") ||
      fail "The base is not in this clone, and fetching it from origin failed. Check its name, or give actions/checkout 'fetch-depth: 0'."
    # What the base has gained since the branch left it is no part of the change.
    flags+=(--base "$(in_repo merge-base "$base" HEAD || echo "$base")")
  fi
  if [[ -n ${INPUT_SARIF_FILE:-} ]]; then
    { mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")" && true >"$INPUT_SARIF_FILE"; } || fail "The sarif-file cannot be written."
    "$program" check "${flags[@]}" --format sarif >"$INPUT_SARIF_FILE" || [[ $? = 1 ]] || exit 2
  fi
  "$program" check "${flags[@]}" --format github
}

case $1 in
  locate) locate ;;
  build) build ;;
  check) check ;;
esac
