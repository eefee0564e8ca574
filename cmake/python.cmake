# The Python package. In a build it is put together under python/, for PYTHONPATH.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS)
target_compile_options(nanobind-static PRIVATE -w)
starhop_target(_core app/python/core USES starhop_arena)
add_custom_target(python DEPENDS _core)

set(package ${PROJECT_BINARY_DIR}/python/starhop)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB package_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/python/starhop/*.* ${PROJECT_SOURCE_DIR}/models)
foreach(path IN LISTS package_files)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()
