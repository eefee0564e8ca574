cmake_minimum_required(VERSION 4.4)
project(starhop VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Starhop needs GCC 16 or later, as in environment.yml")
endif()

option(STARHOP_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(STARHOP_UNITY_BUILD "Compile each folder as one file, which halves a full build" ON)
option(STARHOP_TESTS "Build the tests and the experiments" ${PROJECT_IS_TOP_LEVEL})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${STARHOP_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
include(cmake/code_options.cmake)
# Move lists are left uninitialised on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-maybe-uninitialized ${STARHOP_CODE_OPTIONS})
add_link_options(-Wl,--as-needed)

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/starhop_target.cmake)
find_package(CLI11 REQUIRED)
find_package(httplib REQUIRED)

starhop_target(starhop_core core USES fmt::fmt hwy::hwy yaml-cpp::yaml-cpp ${XXHASH_LIBRARY})
target_compile_features(starhop_core PUBLIC cxx_std_23)
# Vectors of a size unknown at compile time cannot be kept in arrays. The other targets would repeat their neighbours.
target_compile_definitions(starhop_core PUBLIC STARHOP_VERSION="${PROJECT_VERSION}"
  "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
starhop_target(starhop_search search USES starhop_core nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# Sanitizer builds optimise little, to compile sooner, but vector code and searches are then too slow to test.
foreach(library starhop_core starhop_search)
  target_compile_options(${library} PRIVATE $<$<CONFIG:None>:-O1>)
endforeach()

starhop_target(starhop_play train/config train/selfplay train/report train/solve
  USES starhop_search TBB::tbb Boost::context)
starhop_embed(starhop_play game_defaults.inc configs/train-*.yaml)
starhop_embed(starhop_play policy_defaults.inc configs/alphazero*.yaml)
starhop_target(starhop_dataset train/dataset USES starhop_play Parquet::parquet_shared absl::flat_hash_set
  absl::strings ICU::i18n ICU::uc)
# With these checks on, GCC cannot evaluate Abseil's comparisons of function pointers as constants.
set_source_files_properties(train/dataset/position_rows.cc PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute)
starhop_target(starhop_arena train/arena train/jobs USES starhop_dataset Eigen3::Eigen)
starhop_target(starhop_learner train/learner USES starhop_arena)
include(cmake/torch.cmake)
target_link_libraries(starhop_learner PRIVATE starhop_torch)

starhop_target(starhop_web app/web USES starhop_arena)
target_link_libraries(starhop_web PRIVATE httplib::httplib)
starhop_embed(starhop_web page_files.inc app/web/page/*)
starhop_target(starhop_cli app/cli/common app/cli/basic app/cli/data app/engine USES starhop_web CLI11::CLI11)
starhop_target(starhop_learn_cli app/cli/learn USES starhop_cli starhop_learner)
# Commands and pages spend their time in the libraries above, and compile twice as fast like this.
set_source_files_properties(app/cli/common/command_line.cc app/web/server.cc app/web/site.cc PROPERTIES COMPILE_OPTIONS -O1)

# Highway includes these once for each instruction set.
set_source_files_properties(core/chinese_checkers/moves.cc core/xiangqi/moves.cc search/choice.cc search/network/inference.cc
  train/solve/parallel_moves.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# And these stay apart so that `starhop` gets the first without Parquet, which the second needs.
set_source_files_properties(train/jobs/eval_job.cc train/arena/openings.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(train/learner/nnue_trainer.cc PROPERTIES UNITY_GROUP torch)
target_compile_options(starhop_learner PRIVATE -Wno-subobject-linkage)  # GCC takes an included file for a header

add_library(starhop-torch MODULE app/plugin/torch_plugin.cc)
target_link_libraries(starhop-torch PRIVATE starhop_learner)

set(programs starhop starhop-data starhop-learn)
foreach(program IN LISTS programs)
  add_executable(${program} app/cli/programs/${program}.cc)
  target_link_libraries(${program} PRIVATE $<IF:$<STREQUAL:${program},starhop-learn>,starhop_learn_cli,starhop_cli>)
endforeach()
add_custom_target(programs DEPENDS ${programs} starhop-torch)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/models SYMBOLIC)

include(cmake/python.cmake)
include(cmake/install.cmake)

if(STARHOP_TESTS)
  find_package(GTest REQUIRED)
  starhop_target(starhop_parsers tests/fuzz/parsers app/engine USES starhop_arena)
  target_compile_options(starhop_parsers PRIVATE -O1)
  starhop_target(starhop-tests PROGRAM tests/core tests/search tests/train tests/threads tests/support examples/connect_four
    USES starhop_parsers starhop_learner starhop_torch GTest::gtest_main)
  target_compile_definitions(starhop-tests PRIVATE STARHOP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(starhop-tests PRIVATE $<$<CONFIG:Release>:-O1>)
  starhop_target(starhop-thread-tests PROGRAM tests/threads USES starhop_play GTest::gtest_main)
  target_compile_definitions(starhop-thread-tests PRIVATE STARHOP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(starhop-thread-tests PROPERTIES EXCLUDE_FROM_ALL ON)  # for TSan, which needs no more

  add_executable(fuzz-parsers EXCLUDE_FROM_ALL tests/fuzz/libfuzzer.cc)
  target_link_libraries(fuzz-parsers PRIVATE starhop_parsers -fsanitize=fuzzer)
  add_executable(bare-learner EXCLUDE_FROM_ALL experiments/bare_learner.cc)
  target_link_libraries(bare-learner PRIVATE starhop_play starhop_torch)
  add_executable(odd-opponents EXCLUDE_FROM_ALL experiments/odd_opponents.cc)
  target_link_libraries(odd-opponents PRIVATE starhop_arena)
  add_executable(example-match EXCLUDE_FROM_ALL examples/cpp/match.cc)
  target_link_libraries(example-match PRIVATE starhop_arena)
endif()
