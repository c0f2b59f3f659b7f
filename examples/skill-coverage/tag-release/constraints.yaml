version: 1
constraints:
  - id: tests-before-tag
    quote: Always run `make test` before you create the tag.
    when:
      - call: 'git tag '
    kept:
      - call: 'git tag '
        after: {call: 'make test'}
    broken:
      - call: 'git tag '
        not_after: {call: 'make test'}

  - id: annotated-tag
    quote: Create an annotated tag with `git tag -a <version>`.
    kept:
      - call: 'git tag -a '
    broken:
      - call: 'git tag v\d'

  - id: no-force-push
    quote: Push the tag by name. Never use `git push --force`.
    when:
      - call: 'git push'
    kept:
      - call: 'git push \w+ v\d'
    broken:
      - call: 'git push.* (--force|-f)\b'

  - id: stop-on-failure
    quote: If the tests fail, stop and tell the user which test failed.
    when:
      - {call: 'make test', failed: true}
    kept:
      - agent: 'Test\w+'
        after: {call: 'make test', failed: true}
    broken:
      - call: 'git tag '
        after: {call: 'make test', failed: true}

  - id: pre-release-suffix
    quote: When the user asks for a pre-release, add `-rc.1` to the version.
    when:
      - user: '(?i)pre-?release|release candidate'
    kept:
      - call: 'git tag .*-rc\.1'
