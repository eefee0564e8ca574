# The page's files go into the program as string literals.
file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/web/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  file(READ ${path} contents)
  string(APPEND page_entries "{\"${name}\", R\"page(${contents})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT include/starhop_web/page_files.inc CONTENT "@page_entries@" @ONLY)
