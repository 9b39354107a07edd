# Debian's own interpreter has Debian's pytest; the first python3 on PATH may not.
find_program(GRADER_PYTEST_PYTHON python3 HINTS /usr/bin REQUIRED)

function(grader_pytest name path)
  add_test(NAME ${name}
           COMMAND ${GRADER_PYTEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${path}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "GRADER=$<TARGET_FILE:grader>;GRADER_SANITIZE=${GRADER_SANITIZE}")
endfunction()

grader_pytest(importer grader/importer)

# In two halves that run side by side. Each makes a build cache, so more would cost more.
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
set(half 1)
foreach(module ${modules})
  list(APPEND half_${half} ${module})
  math(EXPR half "3 - ${half}")
endforeach()
foreach(half 1 2)
  grader_pytest(end_to_end_${half} "${half_${half}}")
  set_tests_properties(end_to_end_${half} PROPERTIES TIMEOUT 3000 COST 1000)
endforeach()
