pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
find_file(MUSTACHE_HEADER kainjow/mustache.hpp REQUIRED)

grader_layer(toolchain
  SOURCES binding.cpp build.cpp builder.cpp cache.cpp compiler.cpp cpp_spelling.cpp diagnostics.cpp
          draft.cpp layout.cpp outline.cpp prelude.cpp program_builder.cpp symbols.cpp
          toolchain.cpp trace_plan.cpp
  USES assignment sandbox util
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::libelf)
add_dependencies(grader_toolchain harness)
grader_tests(toolchain SOURCES diagnostics_test.cpp outline_test.cpp)
grader_resources(toolchain binding.cpp.mustache)
