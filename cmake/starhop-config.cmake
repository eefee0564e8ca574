include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/code_options.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/starhop_add_game.cmake)
