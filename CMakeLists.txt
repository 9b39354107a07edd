cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 LANGUAGES CXX)

option(GRADER_TESTS "Build the tests" ON)
option(GRADER_WERROR "Treat compiler warnings as errors" OFF)
option(GRADER_LAYERS_APART "Compile each layer alone: slower at first, and quicker after an edit" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(cmake/flags.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)
if(GRADER_TESTS)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  enable_testing()
endif()

include(cmake/sanitize.cmake)
include(cmake/layers.cmake)

# In dependency order: a layer may use only those before it.
grader_library(model util sheets sandbox cache steps lang assignment inputs loading importer harness
               syntax/cpp syntax/python outcome feedback intake edits run starters)
grader_library(grading lang/cpp/build lang/cpp/crashes lang/cpp/audit lang/cpp/repair lang/cpp
               lang/c lang/python/repair lang/python
               checks/calls checks/doctest checks/io checks/suite judge selftest)
grader_library(results store output/pages output/exports
               tools/generate tools/selfcheck tools/audit tools/repair tools/review tools/similar
               cli)
include(cmake/install.cmake)

if(GRADER_TESTS)
  add_subdirectory(tests)
endif()
