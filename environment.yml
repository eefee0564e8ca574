# Everything that builds and tests Starhop, the compiler included. scripts/setup installs it.
name: starhop
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=16
  - cmake>=4.4
  - ninja
  - ccache
  - cli11=2
  - cpp-httplib=0.43
  - eigen=5
  - fmt=12
  - icu
  - libabseil
  - libboost-devel=1.91
  - libhwy=1.4
  - libparquet=25
  - libtorch=2.14=cpu*
  - nlohmann_json=3
  - tbb-devel=2023
  - xxhash
  - yaml-cpp=0.8
  # The Python package, and torchrun
  - python=3.13
  - nanobind=2
  - numpy
  - pip
  - pytorch=2.14=cpu*
  - scikit-build-core
  # Tests and experiments
  - gtest
  - pyarrow=25
  - pytest
