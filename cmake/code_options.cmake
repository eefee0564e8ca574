# How Starhop's sources are compiled, here and for a game of your own.

# Fused multiply-adds round differently, and games must come out the same on every processor.
set(STARHOP_CODE_OPTIONS -ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  list(APPEND STARHOP_CODE_OPTIONS -march=x86-64-v2)  # wider instructions are chosen when the program starts
endif()

# A folder's files are compiled as one, since each would spend most of its time on the same templates.
function(starhop_group_by_folder)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH group)
    cmake_path(GET group FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
