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

# In shares that run side by side. Each makes a build cache, so more of them would cost more.
set(shares 6)
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
set(share 1)
foreach(module ${modules})
  list(APPEND share_${share} ${module})
  math(EXPR share "${share} % ${shares} + 1")
endforeach()
foreach(share RANGE 1 ${shares})
  grader_pytest(end_to_end_${share} "${share_${share}}")
  set_tests_properties(end_to_end_${share} PROPERTIES TIMEOUT 3000 COST 1000)
endforeach()
