# Debian's own interpreter has Debian's pytest; the first python3 on PATH may not.
find_program(GRADER_PYTEST_PYTHON python3 HINTS /usr/bin REQUIRED)

function(grader_pytest name path)
  add_test(NAME ${name}
           COMMAND ${GRADER_PYTEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${path}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "GRADER=$<TARGET_FILE:grader>;GRADER_SANITIZE=${GRADER_SANITIZE};GRADER_TEST_CACHE=${PROJECT_BINARY_DIR}/cache")
endfunction()

grader_pytest(importer grader/importer)

# The modules run side by side, with one build cache. The slowest start first.
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
foreach(module ${modules})
  get_filename_component(name ${module} NAME_WE)
  grader_pytest(${name} ${module})
  set_tests_properties(${name} PROPERTIES TIMEOUT 3000 COST 100)
endforeach()
set_tests_properties(suite_courses_test shortcuts_test samples_test PROPERTIES COST 1000)
