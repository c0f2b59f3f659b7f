- id: tas-audit
  name: tas-audit
  description: Check that the chain of artifacts drops nothing upstream and invents nothing downstream.
  entry: tas-audit
  language: golang
  minimum_pre_commit_version: 3.2.0
  stages: [pre-commit, pre-merge-commit, manual]
  # The audit needs the whole chain, and a commit that only deletes files can break it too.
  pass_filenames: false
  always_run: true
