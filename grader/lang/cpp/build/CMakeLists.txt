pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

grader_layer(USES run syntax/cpp LIBRARIES PkgConfig::libelf)
add_dependencies(grader_lang_cpp_build harness)
grader_resources(toolchain binding.cpp.mustache instances.cpp.mustache)
