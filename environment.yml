# Everything that builds and tests Starhop, the compiler included. scripts/setup installs it.
name: starhop
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=14
  - cmake>=3.28
  - ninja
  - ccache
  - cli11=2
  - eigen=5
  - fmt=12
  - libabseil
  - libhwy=1.4
  - libparquet=25
  - libtorch=2.14=cpu*
  - nlohmann_json=3
  - tbb-devel=2023
  - xxhash
  - yaml-cpp=0.8
  # Tests and experiments
  - gtest
  - python=3.13
  - pyarrow=25
  - pytest
