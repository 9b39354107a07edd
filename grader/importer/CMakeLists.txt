# The importer is Python, run from lib/grader/importer by `grader import`.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py)
list(FILTER sources EXCLUDE REGEX "(_test|^conftest)\\.py$")
grader_resources(importer ${sources})
