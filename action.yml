name: tas-audit
description: Audit a chain of Markdown artifacts, annotate the findings, and fail when one blocks.

inputs:
  path:
    description: The project's folder in the workspace.
    default: .
  recursive:
    description: Audit each project beneath the folder, in one report.
    default: "false"
  gate:
    description: Gates to run, one to a line, or "all". By default, each of the first five whose artifact exists.
    default: ""
  feature:
    description: Only these Features, one to a line.
    default: ""
  approve:
    description: Treat the artifacts as approved, so that violations block on a draft too.
    default: "false"
  base:
    description: The revision to compare with. By default, the target of the pull request or merge group.
    default: ""
  only-new:
    description: Findings that the base has too only warn. With no base, as on a push, it has no effect.
    default: "false"
  fail-on:
    description: Checks whose MANUAL findings block, one to a line, such as "change.*".
    default: ""
  results:
    description: Test results for the Testing and Release gates, one glob to a line.
    default: ""
  scan:
    description: Scan reports for the Testing and Release gates, one glob to a line.
    default: ""
  config:
    description: A file to read in place of the project's tas.yaml.
    default: ""
  sarif-file:
    description: Also write the report to this file as SARIF.
    default: ""
  setup-go:
    description: Install Go for the build. It stays on PATH for later steps, so say "false" if the job has its own.
    default: "true"

runs:
  using: composite
  steps:
    - name: Set up Go
      if: inputs.setup-go != 'false'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build tas-audit
      shell: bash
      # The job's own Go settings are meant for its own code.
      env:
        GOARCH: ""
        GOFLAGS: ""
        GOOS: ""
        GOWORK: "off"
        # actions/setup-go leaves "local", with which an older Go cannot fetch the one that go.mod asks for.
        GOTOOLCHAIN: auto
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/tas-audit/" ./cmd/tas-audit

    - name: Audit
      shell: bash
      # Inputs reach the script only as variables, so none is ever read as shell code.
      env:
        TAS_PATH: ${{ inputs.path }}
        TAS_RECURSIVE: ${{ inputs.recursive }}
        TAS_GATE: ${{ inputs.gate }}
        TAS_FEATURE: ${{ inputs.feature }}
        TAS_APPROVE: ${{ inputs.approve }}
        TAS_BASE: ${{ inputs.base }}
        TAS_ONLY_NEW: ${{ inputs.only-new }}
        TAS_FAIL_ON: ${{ inputs.fail-on }}
        TAS_RESULTS: ${{ inputs.results }}
        TAS_SCAN: ${{ inputs.scan }}
        TAS_CONFIG: ${{ inputs.config }}
        TAS_SARIF_FILE: ${{ inputs.sarif-file }}
        TAS_MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
      run: |
        work=$RUNNER_TEMP/tas-audit
        # One date for every format, should the step run over midnight.
        flags=("--as-of=$(date -u +%F)")

        give_up() {
          echo "::error title=tas-audit could not audit::${1//\%/%25}"
          printf '# Coverage audit — could not audit\n\n    %s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
          exit 2
        }
        is_true() {
          [[ $2 == true || $2 == false ]] || give_up "the input $1 must be true or false"
          [[ $2 == true ]]
        }
        add_each_line() {
          while read -r line; do
            if [[ -n $line ]]; then flags+=("$1=$line"); fi
          done <<<"$2"
        }
        report() {
          "$work/tas-audit" check "${flags[@]}" "--format=$1" -- "${TAS_PATH:-.}" >"$work/$1" 2>"$work/complaint"
        }

        # An earlier file must not be uploaded as the result of an audit that could not run.
        if [[ -n $TAS_SARIF_FILE ]]; then
          rm -f -- "$TAS_SARIF_FILE" 2>/dev/null || give_up "the input sarif-file must name a file that can be written"
        fi

        base=$TAS_BASE
        if [[ -z $base ]]; then
          case $GITHUB_EVENT_NAME in
            # Not the event's base.sha, which can be older than the commit that GitHub merged into.
            pull_request) base=origin/$GITHUB_BASE_REF ;;
            merge_group) base=$TAS_MERGE_GROUP_BASE ;;
          esac
        fi
        if [[ -n $base ]]; then flags+=("--base=$base"); fi
        if is_true only-new "$TAS_ONLY_NEW"; then
          if [[ -n $base ]]; then
            flags+=(--only-new)
          else
            echo "This event has no base to compare with, so old findings count too."
          fi
        fi
        if is_true recursive "$TAS_RECURSIVE"; then flags+=(--recursive); fi
        if is_true approve "$TAS_APPROVE"; then flags+=(--approve); fi
        if [[ -n $TAS_CONFIG ]]; then flags+=("--config=$TAS_CONFIG"); fi
        add_each_line --gate "$TAS_GATE"
        add_each_line --feature "$TAS_FEATURE"
        add_each_line --fail-on "$TAS_FAIL_ON"
        add_each_line --results "$TAS_RESULTS"
        add_each_line --scan "$TAS_SCAN"

        code=0
        report github || code=$?
        if [[ ! -s $work/github ]]; then
          complaint=$(head -n 1 "$work/complaint")
          if [[ $complaint == *"shallow clone"* ]]; then complaint+=", or give actions/checkout fetch-depth: 0"; fi
          give_up "$complaint"
        fi
        cat "$work/github"

        # Every format ends with the same code, which is kept for last.
        report markdown || [[ $? == "$code" ]]
        cat "$work/markdown" >>"$GITHUB_STEP_SUMMARY"
        if [[ -n $TAS_SARIF_FILE ]]; then
          report sarif || [[ $? == "$code" ]]
          { mkdir -p -- "$(dirname -- "$TAS_SARIF_FILE")" && cp -- "$work/sarif" "$TAS_SARIF_FILE"; } 2>/dev/null ||
            give_up "the input sarif-file must name a file that can be written"
        fi
        exit "$code"
