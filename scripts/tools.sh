#!/usr/bin/env bash
# Installs what is missing of: npm, node, dsh, chromium, peers, ci. All but Chromium stay inside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/.tools/node/bin:$PWD/plugin/node_modules/.bin:$PATH

fail() {
  echo "$1" >&2
  exit 1
}

from_conda_forge() {
  local folder=$PWD/.tools/$1 installer
  shift
  installer=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "Install these, or micromamba so that this script can: $*"
  "$installer" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
}

node_is_recent() {
  node -e 'const [a, b] = process.versions.node.split("."); process.exit(a >= 24 || (a == 22 && b >= 19) ? 0 : 1)' 2>/dev/null
}

for tool in "$@"; do
  case $tool in
    npm)
      command -v npm >/dev/null || from_conda_forge node nodejs=24
      ;;
    node)
      node_is_recent || from_conda_forge node nodejs=24
      hash -r
      [[ plugin/node_modules/.package-lock.json -nt plugin/package-lock.json ]] ||
        (cd plugin && npm ci --ignore-scripts --no-audit --no-fund)
      ;;
    dsh)
      (cd plugin/test/dsh && pnpm install --frozen-lockfile --ignore-scripts --silent --config.update-notifier=false)
      ;;
    chromium)
      if [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null; then continue; fi
      if [[ $EUID != 0 ]] || ! command -v apt-get >/dev/null; then
        fail "The panel's tests need Chromium: put chromium on PATH, or set CHROMIUM to it or to Chrome."
      fi
      apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null
      ;;
    peers)
      [[ -d .tools/peers/node_modules ]] ||
        npm install --prefix .tools/peers --ignore-scripts --no-audit --no-fund rulesync@17.0.0 dotagent@2.7.0 @yawlabs/ctxlint@0.14.1
      ;;
    ci)
      # A new git can make every shape of repository that the tests know.
      [[ -x .tools/ci/bin/goreleaser ]] ||
        from_conda_forge ci 'git>=2.48' golangci-lint=2.12 actionlint=1.7 shellcheck=0.11 goreleaser=2.11 pre-commit=4
      ;;
    *) fail "unknown tool $tool" ;;
  esac
done
