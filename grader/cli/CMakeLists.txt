find_package(CLI11 REQUIRED)

# No file may be built with less optimisation than the rest: the linker keeps the first copy of each
# template that it meets, std::string's among them, for the whole program.
add_executable(grader audit.cpp build.cpp check.cpp doctor.cpp explain.cpp export.cpp
                      generate.cpp grade.cpp grade_settings.cpp import.cpp judging.cpp main.cpp open_results.cpp
                      merge.cpp override.cpp publication.cpp python.cpp threshold.cpp verify.cpp
                      check_export.cpp delivery.cpp
                      commands.cpp completion.cpp manual.cpp pack.cpp synopsis.cpp)
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR})
set_source_files_properties(commands.cpp PROPERTIES
  COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}")
target_link_libraries(grader PRIVATE grader_audit grader_exports grader_generate grader_selfcheck
                                     grader_selftest CLI11::CLI11 fmt::fmt)
grader_compile_together(grader)
grader_sanitize(grader)
include(share.cmake)
