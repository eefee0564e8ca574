# starhop_add_game(PROGRAM HEADER CLASS) builds a program that trains and rates players of a game of your own. The class
# is a SimpleBoard (docs/own-game.md). Searches and self-play are templates, so they are compiled for it here.
function(starhop_add_game program header class)
  cmake_path(ABSOLUTE_PATH header)
  cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../include/starhop)
  find_package(CLI11 REQUIRED)
  if(NOT TARGET starhop_torch)
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/torch.cmake)
  endif()

  file(GLOB_RECURSE sources ${root}/*.cc)
  add_executable(${program} ${sources})
  starhop_group_by_folder(${sources})
  set_source_files_properties(${root}/search/choice.cc ${root}/search/network/inference.cc
    ${root}/train/learner/nnue_trainer.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP CXX_SCAN_FOR_MODULES OFF)

  target_compile_definitions(${program} PRIVATE
    STARHOP_OWN_GAME=${class} STARHOP_OWN_GAME_FILE="${header}" STARHOP_OWN_PROGRAM="${program}")
  target_compile_options(${program} PRIVATE ${STARHOP_CODE_OPTIONS} $<$<CONFIG:>:-O2 -DNDEBUG>)
  # The other libraries are built for Starhop's own games, so only what they use is linked.
  target_link_libraries(${program} PRIVATE starhop::core starhop_torch CLI11::CLI11)
  foreach(library search play dataset arena)
    get_target_property(uses starhop::${library} INTERFACE_LINK_LIBRARIES)
    list(FILTER uses EXCLUDE REGEX "^starhop::")
    target_link_libraries(${program} PRIVATE ${uses})
  endforeach()
endfunction()
