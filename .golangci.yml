version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - unconvert
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling
    # These are not nolint comments, because clones share the linter's cache. It looks for such
    # a comment in the clone that first had the finding, and fails if that one is gone.
    rules:
      - linters: [bodyclose] # The body is a tunnel, or a session.
        path: transport/(client/proxy|webtransport/dial)\.go$
      - linters: [errcheck]
        path: transport/cluster/example_test\.go$
        text: node\.Shutdown
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
