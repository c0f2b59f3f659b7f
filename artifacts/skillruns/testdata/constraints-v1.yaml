# Frozen: every key of version 1. Each later release must read this file as it is. Add a new file; never edit this one.
version: 1
draft: true
loaded:
  - user: '^/release'
constraints:
  - id: every_key.1
    quote: >
      Test before
      you tag.
    when:
      - &failing
        tool: Bash|shell
        call: '^make test$'
        result: |
          FAIL
        failed: true
    kept:
      - agent: 'failed'
        after: *failing
      - failed: false
    broken:
      - call: 'git tag'
        not_after:
          call: 'make test'
          after: {user: 'again'}
  - id: bare-é
    quote: 'Be kind.'
    kept: []
