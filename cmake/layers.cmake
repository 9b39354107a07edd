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

# Our files share most of their templates, so a library's files are compiled as one unit. No two of
# them may therefore define the same name, even in an unnamed namespace. Such a unit takes GCC up to
# 3 GB, so a small machine compiles fewer of them at a time.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR units_at_a_time "1 + ${megabytes} / 5000")
set_property(GLOBAL PROPERTY JOB_POOLS large_units=${units_at_a_time})

# grader_library(NAME LAYER...): makes a library of these folders under grader/. It uses the library
# before it, and is ${library} until the next one.
macro(grader_library name)
  add_library(grader_${name} STATIC)
  target_link_libraries(grader_${name} PUBLIC ${library}
                        PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
  set(library grader_${name})
  target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR})
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_precompile_headers(${library} REUSE_FROM library_headers)
  grader_sanitize(${library})
  if(GRADER_LAYERS_APART)
    set_target_properties(${library} PROPERTIES UNITY_BUILD_MODE GROUP)
  else()
    set_target_properties(${library} PROPERTIES JOB_POOL_COMPILE large_units)
  endif()
  foreach(layer ${ARGN})
    add_subdirectory(grader/${layer})
  endforeach()
endmacro()

# grader_layer([LIBRARIES dependency...] [FOLDERS subfolder...] [EXCEPT file...]): adds the folder's
# .cpp files to the library, and makes bin/NAME_test of those that end in _test.cpp. The name of the
# layer in lang/cpp is lang_cpp.
function(grader_layer)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "LIBRARIES;FOLDERS;EXCEPT")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/grader ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE / _ name ${folder})
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  list(TRANSFORM arg_EXCEPT PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(REMOVE_ITEM sources ${tests} ${arg_EXCEPT})

  target_sources(${library} PRIVATE ${sources})
  set_source_files_properties(${sources} TARGET_DIRECTORY ${library} PROPERTIES UNITY_GROUP ${name})
  target_link_libraries(${library} PRIVATE ${arg_LIBRARIES})
  if(GRADER_TESTS AND tests)
    grader_tests(${name} ${tests})
  endif()
endfunction()

function(grader_tests name)
  add_executable(${name}_test ${ARGN})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR}
                        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${library} fmt::fmt GTest::gmock GTest::gtest_main)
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
