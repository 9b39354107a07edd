# The build tree has the shape of an installation, bin/grader beside lib/grader/, so the program
# finds its resources the same way in both.
set(GRADER_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(GRADER_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/grader)

# grader_layer(NAME SOURCES ... [USES layer...] [LIBRARIES private-dependency...])
function(grader_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
  list(TRANSFORM arg_USES PREPEND grader_)
  add_library(grader_${name} STATIC ${arg_SOURCES})
  target_include_directories(grader_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(grader_${name} PUBLIC ${arg_USES}
                        PRIVATE Boost::headers fmt::fmt ${arg_LIBRARIES})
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
  grader_sanitize(${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST)
endfunction()

# grader_resources(FOLDER FILE...): files that the program reads at run time, in lib/grader/FOLDER.
function(grader_resources folder)
  foreach(file ${ARGN})
    configure_file(${file} ${GRADER_RESOURCE_DIR}/${folder}/${file} COPYONLY)
  endforeach()
endfunction()
