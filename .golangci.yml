version: "2"
run:
  tests: true
  build-tags: [browser]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, gocyclo, misspell, nilerr, revive, unconvert, unparam]
  settings:
    errcheck:
      # Reports go through a bufio.Writer, whose Flush returns the first error. Files are only ever read.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*bufio.Writer).WriteString
        - (*bufio.Writer).WriteByte
        - (io/fs.File).Close
        - (*os.Root).Close
    gocyclo:
      min-complexity: 25
formatters:
  enable: [gofmt]
