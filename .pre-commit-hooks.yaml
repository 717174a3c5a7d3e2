- id: dshrules
  name: dshrules check
  description: Stops a commit whose rules for DeepSeek Harness are stale or broken.
  entry: dshrules check --staged
  language: golang
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  # pre-commit leaves deleted files out of its list, and a deleted rule is drift too.
  always_run: true
  pass_filenames: false
