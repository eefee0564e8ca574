# A wheel holds the programs, the networks, the configs and the Python module. `cmake --install` gives the C++ libraries
# in place of the module.
if(SKBUILD)
  install(TARGETS _core _learn DESTINATION starhop)
  install(TARGETS ${programs} DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(DIRECTORY configs models DESTINATION ${SKBUILD_DATA_DIR}/share/starhop)
  return()
endif()

install(TARGETS ${programs})
install(DIRECTORY configs models DESTINATION share/starhop)
foreach(library core search play dataset arena)
  set_target_properties(starhop_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS starhop_${library} EXPORT starhop)
endforeach()
install(DIRECTORY core search train DESTINATION include/starhop FILES_MATCHING PATTERN *.h PATTERN learner EXCLUDE)
install(EXPORT starhop NAMESPACE starhop:: FILE targets.cmake DESTINATION lib/cmake/starhop)
install(FILES cmake/starhop-config.cmake cmake/dependencies.cmake DESTINATION lib/cmake/starhop)
