# The build tree has the shape of an installation, bin/grader beside lib/grader/, so the program
# finds its resources the same way in both.
set(GRADER_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(GRADER_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/grader)

# grader_header_target(NAME HEADER...): libraries' headers, compiled once for the targets that reuse
# them.
function(grader_header_target name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional> <set>
    <span> <string> <variant> <vector> <fmt/format.h> ${ARGN})
  target_link_libraries(${name} PRIVATE fmt::fmt)
  grader_sanitize(${name})
endfunction()

grader_header_target(library_headers)
if(GRADER_TESTS)
  grader_header_target(test_headers <gmock/gmock.h>)
  target_compile_options(test_headers PRIVATE -O0)
  target_link_libraries(test_headers PRIVATE GTest::gmock)
endif()

# A layer's files share most of their templates, so they are compiled several at a time. No two
# files of a layer may therefore define the same name, even in an unnamed namespace.
function(grader_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
  target_precompile_headers(${target} REUSE_FROM library_headers)
endfunction()

# grader_layer(NAME SOURCES ... [USES layer...] [LIBRARIES private-dependency...])
function(grader_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
  list(TRANSFORM arg_USES PREPEND grader_)
  add_library(grader_${name} STATIC ${arg_SOURCES})
  target_include_directories(grader_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(grader_${name} PUBLIC ${arg_USES}
                        PRIVATE Boost::headers fmt::fmt ${arg_LIBRARIES})
  grader_compile_together(grader_${name})
  grader_sanitize(grader_${name})
endfunction()

# grader_tests(NAME SOURCES ... [LIBRARIES ...]): the tests of one layer, as bin/NAME_test.
function(grader_tests name)
  if(NOT GRADER_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR})
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE grader_${name} fmt::fmt GTest::gmock GTest::gtest_main
                                             ${arg_LIBRARIES})
  target_precompile_headers(${name}_test REUSE_FROM test_headers)
  grader_sanitize(${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST)
endfunction()

# grader_resources(FOLDER FILE...): files that the program reads at run time, in lib/grader/FOLDER.
function(grader_resources folder)
  foreach(file ${ARGN})
    configure_file(${file} ${GRADER_RESOURCE_DIR}/${folder}/${file} COPYONLY)
  endforeach()
endfunction()
