if(NOT CMAKE_BUILD_TYPE)
  # Grading time goes to the compiler and to students' code, so more would only slow our own build.
  # No file may have less: the linker keeps the first copy of each template for the whole program.
  add_compile_options(-Og)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Little of GCC's memory is garbage, so collecting it before 1 GiB is in use mostly wastes time.
  add_compile_options(-pipe --param=ggc-min-heapsize=1048576)
endif()

# Warnings are for those who work on the grader, and looking for them slows the compiler.
if(GRADER_TESTS OR GRADER_WERROR)
  add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers
                      $<$<BOOL:${GRADER_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference) # It objects to any lookup given a temporary.
  endif()
endif()
