# GRADER_SANITIZE instruments only the targets that are given to grader_sanitize(). The harness is
# linked into students' programs, and the supervisor and the probe run under the sandbox's limits,
# where a sanitizer can neither reserve its shadow memory nor make its system calls.
set(GRADER_SANITIZE "" CACHE STRING "Sanitizers for the grader: address,undefined or thread")
set(GRADER_SANITIZER_REPORTS ${PROJECT_BINARY_DIR}/sanitizer-reports)

if(GRADER_SANITIZE AND NOT GRADER_SANITIZE MATCHES "^(address,undefined|thread)$")
  message(FATAL_ERROR "GRADER_SANITIZE is address,undefined or thread, not ${GRADER_SANITIZE}")
endif()

function(grader_sanitize target)
  if(NOT GRADER_SANITIZE)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    target_link_libraries(${target} PRIVATE sanitizer_options)
  endif()
endfunction()

if(GRADER_SANITIZE)
  file(MAKE_DIRECTORY ${GRADER_SANITIZER_REPORTS})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.cpp.in sanitizer_options.cpp @ONLY)
  add_library(sanitizer_options OBJECT ${PROJECT_BINARY_DIR}/sanitizer_options.cpp)
  # As a shared library beside ASan's, GCC's UBSan ignores log_path.
  target_link_options(sanitizer_options INTERFACE -fsanitize=${GRADER_SANITIZE}
    "$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan;-static-libtsan>")
endif()
