# A wheel holds the programs, the networks, the configs and the Python module. `cmake --install` gives the C++ libraries
# in place of the module.
if(SKBUILD)
  install(TARGETS _core _learn DESTINATION starhop)
  install(TARGETS ${programs} DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(TARGETS starhop-torch DESTINATION ${SKBUILD_DATA_DIR}/lib)
  install(DIRECTORY configs models DESTINATION ${SKBUILD_DATA_DIR}/share/starhop)
  return()
endif()

install(TARGETS ${programs})
install(TARGETS starhop-torch DESTINATION lib)
install(DIRECTORY configs models DESTINATION share/starhop)
foreach(library core search play dataset arena)
  set_target_properties(starhop_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS starhop_${library} EXPORT starhop)
endforeach()
install(DIRECTORY core search train DESTINATION include/starhop FILES_MATCHING PATTERN *.h)
install(EXPORT starhop NAMESPACE starhop:: FILE targets.cmake DESTINATION lib/cmake/starhop)
install(FILES cmake/starhop-config.cmake cmake/dependencies.cmake cmake/code_options.cmake cmake/torch.cmake
  cmake/starhop_add_game.cmake DESTINATION lib/cmake/starhop)

# What starhop_add_game() compiles.
install(DIRECTORY search train DESTINATION include/starhop FILES_MATCHING PATTERN *.cc
  REGEX "/(chinese_checkers|xiangqi|solve)$" EXCLUDE)
install(DIRECTORY app/cli app/engine DESTINATION include/starhop/app
  REGEX "/(programs|solve.cc|play.cc|(policy_)?bench.(cc|h)|signature.(cc|h))$" EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/starhop_play/ DESTINATION include/starhop FILES_MATCHING PATTERN *.inc
  PATTERN train EXCLUDE)
