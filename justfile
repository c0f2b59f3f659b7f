# The recipes need bash. Their parameters arrive through the environment, so none is read as shell code.

_list:
    @just --list --unsorted

# Build bin/tas-audit
build:
    go build -o bin/ ./cmd/tas-audit

# Run the tests, which need only Go and git
test:
    go test ./...

# Check formatting, go.mod, Go code and the Action, with the linters that CI pins
lint:
    .ci/run lint

# Audit the example project at all eight gates
example:
    go run ./cmd/tas-audit --gate all examples/tool-library

# Rewrite the pages of docs/ that are generated
docs:
    go test ./cmd/tas-audit ./artifacts/internal/words ./artifacts/project -run TestGeneratedDocs -update

# Measure speed
bench:
    go run -tags bench ./cmd/tas-audit/internal/bench

# Run the real test runners again and store their reports in gates/testdata/runners; needs Debian 12, npm and micromamba
record-runners $ONLY="":
    #!/usr/bin/env bash
    set -euo pipefail
    tools=$(mktemp -d)
    trap 'rm -rf "$tools"' EXIT
    # Debian 12 fixes these versions: docs/evidence.md lists them.
    apt-get install -y --no-install-recommends default-jdk-headless maven junit5 libsurefire-java testng \
        mono-mcs nunit-console libnunit-cil-dev phpunit php-xml php-mbstring ruby-rspec ruby-rspec-junit-formatter
    npm install --prefix "$tools" --save-exact jest@30.5.2 jest-junit@17.0.0 vitest@4.1.12 @playwright/test@1.66.1 \
        @cucumber/cucumber@11.3.0 mocha@11.8.0 mocha-junit-reporter@2.2.1
    micromamba create -y -p "$tools/conda" -c conda-forge pytest=9.1.1 pytest-rerunfailures=16.6.1
    GOBIN=$tools/bin go install gotest.tools/gotestsum@v1.13.0
    [[ $(node --version) == v20.* ]] || { echo "the stored reports are those of Node.js 20" >&2; exit 2; }
    cp -rL /usr/share/maven-repo "$tools/maven" || true # Some of Debian's links lead to packages that are not needed.
    PATH=$tools/bin:$tools/node_modules/.bin:$tools/conda/bin:$PATH NODE_MODULES=$tools/node_modules MAVEN_REPOSITORY=$tools/maven \
        go test -tags record ./gates -run "TestRecord/$ONLY" -count 1 -timeout 30m

# Run each fuzz target for TIME, such as 30s or 1000x
fuzz $TIME="10s":
    #!/usr/bin/env bash
    set -euo pipefail
    # go test fuzzes one target at a time, and lists a package after its targets.
    targets=$(go test -list '^Fuzz' ./... | awk '/^Fuzz/ { names[++n] = $1 } /^ok/ { for (i = 1; i <= n; i++) print $2, names[i]; n = 0 }')
    while read -r package target; do
        echo "== $package $target"
        go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "$TIME" -fuzzminimizetime 10x </dev/null
    done <<<"$targets"

# Package the VS Code extension as OUT/tas-audit.vsix; needs Node.js 22
vscode-extension $OUT="dist":
    #!/usr/bin/env bash
    set -euo pipefail
    stage=$(mktemp -d)
    trap 'rm -rf "$stage"' EXIT
    cp -R examples/vscode/. "$stage"
    (cd "$stage" && npm ci --ignore-scripts && npx --yes @vscode/vsce@4.1.1 package --allow-missing-repository --skip-license --out tas-audit.vsix)
    mkdir -p "$OUT"
    mv -v "$stage/tas-audit.vsix" "$OUT/"

# Write static release archives and their checksums to OUT
dist $VERSION $TARGETS="linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64" $OUT="dist":
    #!/usr/bin/env bash
    set -euo pipefail
    if [[ ! $VERSION =~ ^v?[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?$ ]]; then
        echo "'$VERSION' is no version; write it as 1.2.3 or 1.2.3-rc.1" >&2
        exit 2
    fi
    stage=$(mktemp -d)
    trap 'rm -rf "$stage"' EXIT
    export CGO_ENABLED=0 COPYFILE_DISABLE=1
    shopt -s nullglob
    archives=()
    for target in $TARGETS; do
        export GOOS=${target%/*} GOARCH=${target#*/}
        name=tas-audit_${VERSION#v}_${GOOS}_$GOARCH
        go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o "$stage/$name/" ./cmd/tas-audit
        cp -R README* LICENSE* docs "$stage/$name/"
        # The program holds the code of these modules, whose licences ask to go with it.
        go list -deps -f '{{{{with .Module}}{{{{if not .Main}}{{{{.Path}} {{{{.Dir}}{{{{end}}{{{{end}}' ./cmd/tas-audit | sort -u |
            { echo "Go $(go env GOROOT)"; cat; } | while read -r module folder; do
                for licence in "$folder"/{LICEN[CS]E,COPYING,NOTICE}*; do
                    printf '\n== %s\n\n' "$module"
                    cat "$licence"
                done
            done >"$stage/$name/THIRD-PARTY-LICENSES.txt"
        if [[ $GOOS == windows ]]; then
            archives+=("$name.zip")
            (cd "$stage" && zip -qrX "$name.zip" "$name")
        else
            archives+=("$name.tar.gz")
            (cd "$stage" && tar -czf "$name.tar.gz" "$name")
        fi
    done
    checksum=(sha256sum)
    command -v sha256sum >/dev/null || checksum=(shasum -a 256)
    (cd "$stage" && "${checksum[@]}" "${archives[@]}") >"$stage/tas-audit_${VERSION#v}_checksums.txt"
    mkdir -p "$OUT"
    mv -v "$stage"/*.{tar.gz,zip,txt} "$OUT/"
