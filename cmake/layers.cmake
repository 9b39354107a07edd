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
    <algorithm> <array> <charconv> <chrono> <cmath> <filesystem> <fstream> <functional> <map>
    <memory> <mutex> <optional> <set> <span> <string> <thread> <variant> <vector>
    <fmt/format.h> <nlohmann/json.hpp> ${ARGN})
  target_link_libraries(${name} PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  grader_sanitize(${name})
endfunction()

grader_header_target(library_headers)
if(GRADER_TESTS)
  grader_header_target(test_headers <gmock/gmock.h>)
  target_compile_options(test_headers PRIVATE -O0)
  target_link_libraries(test_headers PRIVATE GTest::gmock)
endif()

# A layer's files share most of their templates, so they are compiled as one unit. No two files of a
# layer may therefore define the same name, even in an unnamed namespace.
function(grader_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_precompile_headers(${target} REUSE_FROM library_headers)
endfunction()

# grader_layer([USES folder...] [LIBRARIES private-dependency...] [EXCEPT file...]): makes a library
# of the folder's .cpp files, and bin/NAME_test of those that end in _test.cpp. The name of the
# layer in lang/cpp is lang_cpp.
function(grader_layer)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;LIBRARIES;EXCEPT")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/grader ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE / _ name ${folder})
  list(TRANSFORM arg_USES REPLACE / _)
  list(TRANSFORM arg_USES PREPEND grader_)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(REMOVE_ITEM sources ${tests} ${arg_EXCEPT})

  add_library(grader_${name} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY GRADER_LAYERS grader_${name})
  target_include_directories(grader_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(grader_${name} PUBLIC ${arg_USES}
                        PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json ${arg_LIBRARIES})
  grader_compile_together(grader_${name})
  grader_sanitize(grader_${name})
  if(GRADER_TESTS AND tests)
    grader_tests(${name} ${tests})
  endif()
endfunction()

function(grader_tests name)
  add_executable(${name}_test ${ARGN})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR}
                        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE grader_${name} fmt::fmt GTest::gmock GTest::gtest_main)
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
