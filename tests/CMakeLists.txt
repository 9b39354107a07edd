# Debian's own interpreter has Debian's pytest; the first python3 on PATH may not.
find_program(GRADER_PYTEST_PYTHON python3 HINTS /usr/bin REQUIRED)

function(grader_pytest name path)
  add_test(NAME ${name}
           COMMAND ${GRADER_PYTEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${path}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GRADER=$<TARGET_FILE:grader>)
endfunction()

grader_pytest(importer grader/importer)
grader_pytest(end_to_end tests)
set_tests_properties(end_to_end PROPERTIES TIMEOUT 3000 COST 1000)
