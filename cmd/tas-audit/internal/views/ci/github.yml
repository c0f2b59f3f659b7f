# Copy to .github/workflows/tas-audit.yml, and require the check "coverage-audit".
name: Coverage audit

# No paths or branches filter: a required check that never starts blocks the merge for ever.
on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  # No "if" and no "needs": a skipped job counts as a pass.
  coverage-audit:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The comparison needs the merge base.
          persist-credentials: false
      # tas-audit is not published. Name your own copy of its repository, and a commit of it.
      - uses: YOUR-ORG/tas-audit@COMMIT
        with:
          only-new: true
          fail-on: |
            change.approval-withdrawn
            change.coverage-lost
