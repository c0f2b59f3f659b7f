# Add to .gitlab-ci.yml, and turn on "Pipelines must succeed".

# One pipeline for a merge request, with all of your jobs. Without these rules the audit would get a pipeline of its own,
# and only that one would decide the merge. If you have workflow rules already, put the first three before yours.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_REF_PROTECTED != "true"
      when: never
    - when: always

coverage-audit:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # The Code Quality widget compares with a report of the target branch. Old findings must not stop that branch's pipeline.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || ($CI_COMMIT_BRANCH && $CI_COMMIT_REF_PROTECTED == "true")
      allow_failure: true
  variables:
    GIT_DEPTH: "0" # The comparison needs the merge base.
    # tas-audit is not published. Name your own copy of its repository, and a commit of it.
    TAS_AUDIT_REPOSITORY: $CI_SERVER_URL/YOUR-GROUP/tas-audit.git
    TAS_AUDIT_COMMIT: COMMIT
  before_script:
    # Outside the project, so that its files are not audited as yours.
    - tool=$(mktemp -d)
    - git clone --quiet "$TAS_AUDIT_REPOSITORY" "$tool"
    - git -C "$tool" checkout --quiet "$TAS_AUDIT_COMMIT"
    - go build -C "$tool" -o bin/ ./cmd/tas-audit
    - export PATH="$tool/bin:$PATH"
  script:
    # Only a merged-results pipeline has the first variable, and there the second is too old.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - |
      audit() {
        if [ "$CI_PIPELINE_SOURCE" = merge_request_event ]; then
          set -- --base "$base" --only-new --fail-on change.approval-withdrawn,change.coverage-lost "$@"
        fi
        tas-audit "$@" .
      }
    # The last line prints the report and decides the job.
    - audit --format gitlab > gl-code-quality.json || true
    - audit
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality.json
