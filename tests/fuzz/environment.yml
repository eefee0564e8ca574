# The compiler for scripts/fuzz.
name: starhop-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  - compiler-rt=22
  - llvm-tools=22 # names the functions in a report
