#!/usr/bin/env bash
# Installs the committed source in each way that the docs give, outside the checkout, and runs the main job.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GOFLAGS=-buildvcs=auto GIT_CONFIG_GLOBAL=/dev/null PRE_COMMIT_HOME=$work/pre-commit
export GIT_{AUTHOR,COMMITTER}_NAME=t GIT_{AUTHOR,COMMITTER}_EMAIL=t@example.invalid
version=$(sed -n 's/^## //p' "$source/CHANGELOG.md" | head -n 1)

main_job() { # the program, and the version that it must have
  [[ $("$1" --version) = "dshrules version $2" ]] || { echo "not version $2: $("$1" --version)" >&2; exit 1; }
  rm -rf "$work/project"
  git init -q "$work/project"
  mkdir -p "$work/project/.roo/rules"
  echo 'Use tabs.' >"$work/project/.roo/rules/tabs.md"
  echo 'Be brief.' >"$work/project/.roo/rules/tone.md"
  "$1" convert -C "$work/project" >/dev/null
  grep -q 'Use tabs' "$work/project/.dsh/rules/roo-tabs.md"
}

git clone -q --no-tags "file://$source" "$work/clone"
cd "$work/clone"
GOBIN=$work/bin go install ./cmd/dshrules
main_job "$work/bin/dshrules" "$version+$(git rev-parse HEAD | cut -c 1-7)"
echo "ok: go install"

git tag "v$version"
git remote set-url origin https://example.invalid/owner/dshrules.git
goreleaser check
goreleaser release --clean --skip=publish >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
(cd dist && cp ../packaging/*.tgz . && sha256sum --quiet --check checksums.txt && [[ $(wc -l <checksums.txt) = 7 ]])
mkdir "$work/archive"
tar -xzf "dist/dshrules_${version}_$(go env GOOS)_$(go env GOARCH).tar.gz" -C "$work/archive"
ls "$work"/archive/{dshrules.1,completions/{dshrules.bash,_dshrules,dshrules.fish}} >/dev/null
main_job "$work/archive/dshrules" "$version"
echo "ok: release archive"

package=$PWD/packaging/dshrules-loader-$version.tgz
[[ $(tar -tzf "$package" | grep -cE '^package/programs/(linux|darwin|win32)-(x64|arm64)/dshrules') = 6 ]]
npm install --silent --prefer-offline --prefix "$work/npm" "$package"
main_job "$work/npm/node_modules/.bin/dshrules" "$version"
echo "ok: the plugin's package"

cd "$work/project"
cat >.pre-commit-config.yaml <<YAML
repos:
  - repo: file://$work/clone
    rev: v$version
    hooks: [{id: dshrules}]
YAML
pre-commit install >/dev/null
git add -A
git commit -qm clean
git rm -q .roo/rules/tabs.md
if git commit -qm drifting >"$work/log" 2>&1 || ! grep -q orphaned "$work/log"; then
  cat "$work/log"
  echo "the hook let a deleted rule through" >&2
  exit 1
fi
echo "ok: pre-commit"
