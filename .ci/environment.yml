# The linters and type checkers, apart from the build environment so that users need not fetch them.
name: starhop-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - biome=2
  - clang-tools=22
  - clang-format=22
  - clang=22 # clang-tidy's builtin headers
  - mypy
  - nodejs>=20 # for tsc
  - python=3.13 # mypy parses with it
  - ruff
  - shellcheck
  - typescript=5
