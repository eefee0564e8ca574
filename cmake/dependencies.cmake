# What Starhop's libraries need, here and wherever they are installed.

# The compiler's own environment comes before the system, whose ICU and OpenSSL would not match the other libraries.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH starhop_compiler_folder)
list(APPEND CMAKE_PREFIX_PATH ${starhop_compiler_folder}/..)

find_package(absl REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json REQUIRED)
find_package(Parquet REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
