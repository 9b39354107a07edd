pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

grader_layer(LIBRARIES PkgConfig::libelf)
add_dependencies(${library} harness)
grader_resources(toolchain binding.cpp.mustache instances.cpp.mustache)
