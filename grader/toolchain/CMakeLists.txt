pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
find_file(MUSTACHE_HEADER kainjow/mustache.hpp REQUIRED)

grader_layer(toolchain
  SOURCES advice.cpp binding.cpp braces.cpp build.cpp builder.cpp cache.cpp compiler.cpp
          cpp_spelling.cpp diagnostics.cpp draft.cpp eviction.cpp footprint.cpp installation.cpp
          instances.cpp
          layout.cpp library_names.cpp lookalikes.cpp outline.cpp phrase.cpp
          prelude.cpp program_builder.cpp quotation.cpp shortcuts.cpp stamps.cpp symbols.cpp
          toolchain.cpp trace_plan.cpp traced_headers.cpp type_names.cpp uninitialised.cpp
  USES assignment sandbox util
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::libelf)
add_dependencies(grader_toolchain harness)
grader_tests(toolchain SOURCES cache_test.cpp diagnostics_test.cpp outline_test.cpp
                               uninitialised_test.cpp)
grader_resources(toolchain binding.cpp.mustache instances.cpp.mustache)
