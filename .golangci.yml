version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - gosec
    - intrange
    - makezero
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - rowserrcheck
    - sloglint
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      check-type-assertions: true
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    gosec:
      excludes:
        - G304 # the commands open the files that their user names
        - G705 # takes every write of JSON or rendered HTML for cross-site scripting
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    paths:
      - _templ\.go$
    presets:
      - std-error-handling
    rules:
      - linters: [revive]
        text: exported method \S+\.Type should have comment
      # One comment may cover a group of one-line types.
      - linters: [revive]
        path: internal/bunco/game/actions\.go$
        text: comment on exported type \S+ should be of the form
      # Tests read files of their own choosing, and want dice that can be seeded.
      - linters: [gosec]
        path: _test\.go$

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
