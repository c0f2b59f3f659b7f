# Copy to .github/workflows/release-audit.yml. The tests and the scan here are for Go: put your own in their place.
name: Release audit

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # One job tests, scans and audits one commit, so the evidence is never stale. Make the job that publishes need it.
  release-audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      # The runner's exit code fails the job too, since a report can leave out a failure.
      - name: Test
        run: go test -count=1 -json ./... >"$RUNNER_TEMP/tests.json"

      - name: Scan
        if: ${{ !cancelled() }}
        run: go run github.com/securego/gosec/v2/cmd/gosec@v2.22.8 -no-fail -fmt sarif -out "$RUNNER_TEMP/scan.sarif" ./...

      # tas-audit is not published. Name your own copy of its repository, and a commit of it.
      - uses: YOUR-ORG/tas-audit@COMMIT
        if: ${{ !cancelled() }}
        with:
          gate: |
            Testing
            Release
          # With these two, no report that was committed earlier is read.
          results: ${{ runner.temp }}/tests.json
          scan: ${{ runner.temp }}/scan.sarif
