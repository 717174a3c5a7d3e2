version: 2
project_name: dshrules

before:
  hooks:
    - mkdir -p packaging/completions
    - go build -o packaging/dshrules ./cmd/dshrules
    - sh -c 'packaging/dshrules man >packaging/dshrules.1'
    - sh -c 'packaging/dshrules completion bash >packaging/completions/dshrules.bash'
    - sh -c 'packaging/dshrules completion zsh >packaging/completions/_dshrules'
    - sh -c 'packaging/dshrules completion fish >packaging/completions/dshrules.fish'
    - scripts/package.sh packaging all

builds:
  - main: ./cmd/dshrules
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - src: packaging/dshrules.1
        strip_parent: true
      - src: packaging/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: packaging/*.tgz

release:
  extra_files:
    - glob: packaging/*.tgz

changelog:
  disable: true
