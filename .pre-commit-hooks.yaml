- id: vigia
  name: vigia
  description: Stops a commit that weakens a test or breaks a file.
  entry: vigia check --staged
  language: node
  # A deleted test is a finding, and pre-commit passes no deleted files.
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
