include(CheckCXXSourceRuns)
include(CheckLinkerFlag)
include(CMakePushCheckState)

pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5.2)

# What both sides of the supervisor's socket use. It is no layer, since those bring shared libraries
# and sanitizers, and the supervisor can have neither.
add_library(grader_sandbox_common STATIC proc.cpp protocol.cpp)
target_include_directories(grader_sandbox_common PUBLIC ${PROJECT_SOURCE_DIR})

add_executable(filter_compiler supervisor/filter_compiler.cpp)
target_include_directories(filter_compiler PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(filter_compiler PRIVATE PkgConfig::seccomp)
add_custom_command(OUTPUT compiled_filters.cpp
  COMMAND filter_compiler compiled_filters.cpp DEPENDS filter_compiler VERBATIM)
add_library(compiled_filters OBJECT ${CMAKE_CURRENT_BINARY_DIR}/compiled_filters.cpp)
target_include_directories(compiled_filters PRIVATE ${PROJECT_SOURCE_DIR})
# The linters read every exported file, and this one exists only after a build.
set_target_properties(compiled_filters PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(supervisor
  supervisor/filter.cpp supervisor/forks.cpp supervisor/job.cpp supervisor/landlock.cpp
  supervisor/launch.cpp supervisor/main.cpp supervisor/scratch.cpp supervisor/watch.cpp)
set_target_properties(supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_RESOURCE_DIR}
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(supervisor PRIVATE compiled_filters grader_sandbox_common)
# Loading shared libraries would take longer than all else that a supervisor does to start a job.
# The trial is run, since a static program with a library search path links but cannot start.
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES -static-pie)
check_cxx_source_runs("#include <exception>
  int main(int argc, char**) { if (argc > 1) throw std::exception(); }"
  GRADER_STATIC_SUPERVISOR)
cmake_pop_check_state()
if(GRADER_STATIC_SUPERVISOR)
  set_target_properties(supervisor PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")
  target_link_options(supervisor PRIVATE -static-pie)
else()
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" GRADER_HAS_STATIC_LIBSTDCXX)
  if(GRADER_HAS_STATIC_LIBSTDCXX)
    target_link_options(supervisor PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
  endif()
endif()

# It is loaded into other programs, and brings them no library but C's.
add_library(fork_point MODULE supervisor/fork_point.cpp)
set_target_properties(fork_point PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${GRADER_RESOURCE_DIR} PREFIX "" CXX_VISIBILITY_PRESET hidden)
target_include_directories(fork_point PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(fork_point PRIVATE -fno-exceptions)
target_link_options(fork_point PRIVATE -Wl,--as-needed -Wl,-z,now)

grader_layer(LIBRARIES grader_sandbox_common Threads::Threads EXCEPT proc.cpp protocol.cpp)
add_dependencies(${library} fork_point supervisor)
target_compile_definitions(${library} PRIVATE
  BOOST_PROCESS_USE_STD_FS GRADER_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
# Boost.Process was header-only until 1.86.
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  find_package(Boost REQUIRED CONFIG COMPONENTS process)
  target_link_libraries(${library} PRIVATE Boost::process)
endif()

if(GRADER_TESTS)
  add_executable(sandbox_probe probe/consuming.cpp probe/main.cpp probe/reaching.cpp)
  set_target_properties(sandbox_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR})
  target_include_directories(sandbox_probe PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(sandbox_probe PRIVATE -O0)
  target_link_libraries(sandbox_probe PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  add_dependencies(sandbox_test sandbox_probe)
endif()
