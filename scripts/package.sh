#!/usr/bin/env bash
# Packs the plugin with the program in it. Usage: package.sh FOLDER [all]
# With "all", it holds the programs for every system; else only this machine's.
set -euo pipefail
mkdir -p "$1"
destination=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R plugin/{package.json,cordis.patch.yml,README.md,LICENSE,src,panel} "$work"
systems=("$(go env GOHOSTOS)/$(go env GOHOSTARCH)")
[[ ${2:-} != all ]] || systems=({linux,darwin,windows}/{amd64,arm64})
for system in "${systems[@]}"; do
  # The folders have Node's names for the systems.
  folder=${system/windows/win32}
  folder=${folder/amd64/x64}
  GOOS=${system%/*} GOARCH=${system#*/} CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o "$work/programs/${folder/\//-}/" ./cmd/dshrules
done
cd "$work"
echo "$destination/$(npm pack --silent --pack-destination "$destination")"
