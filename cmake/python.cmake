# The Python package. In a build it is put together under python/, for PYTHONPATH.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/starhop)
foreach(module _core _learn)
  nanobind_add_module(${module} NOMINSIZE NB_SUPPRESS_WARNINGS)
  set_target_properties(${module} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
endforeach()
target_compile_options(nanobind-static PRIVATE -w)
starhop_target(starhop_python app/python/common USES starhop_search nanobind-static)
starhop_target(_core app/python/core USES starhop_python starhop_arena)
starhop_target(_learn app/python/learn USES starhop_python starhop_learn_cli)
target_link_libraries(_learn PRIVATE starhop_torch)
add_custom_target(python DEPENDS _core _learn)

file(MAKE_DIRECTORY ${package})
file(GLOB package_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/python/starhop/*.* ${PROJECT_SOURCE_DIR}/models)
foreach(path IN LISTS package_files)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()
