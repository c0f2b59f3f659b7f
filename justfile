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
