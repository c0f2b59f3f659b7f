# Add to .pre-commit-config.yaml.
repos:
  # tas-audit is not published. Name your own copy of its repository, by address or path, and a commit of it.
  - repo: /path/to/tas-audit
    rev: COMMIT
    hooks:
      - id: tas-audit
        # Block only what this commit adds. Leave these out until the repository has a commit.
        args: [--base, HEAD, --only-new]
