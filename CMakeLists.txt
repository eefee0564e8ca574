cmake_minimum_required(VERSION 3.28)
project(starhop VERSION 0.1.0 LANGUAGES CXX)

option(STARHOP_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${STARHOP_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Fused multiply-adds round differently, and games must come out the same on every processor.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
add_link_options(-Wl,--as-needed)

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Parquet REQUIRED)
find_package(TBB REQUIRED)
find_package(Torch REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

# starhop_library(NAME FOLDER... USES TARGET...) builds every source file in the folders. A library sees the headers
# of its own folders and of what it USES and no others, so an include that goes against the layering does not compile.
function(starhop_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  add_library(${name} STATIC)
  set(visible ${PROJECT_BINARY_DIR}/include/${name})
  foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cc)
    target_sources(${name} PRIVATE ${sources})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${visible}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${visible}/${folder} SYMBOLIC)
  endforeach()
  target_include_directories(${name} PUBLIC ${visible})
  target_link_libraries(${name} PUBLIC ${arg_USES})
endfunction()

starhop_library(starhop_core core USES fmt::fmt hwy::hwy ${XXHASH_LIBRARY})
# Vectors of a size unknown at compile time cannot be kept in arrays. The other targets would only repeat their neighbours.
target_compile_definitions(starhop_core PUBLIC STARHOP_VERSION="${PROJECT_VERSION}"
  "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
