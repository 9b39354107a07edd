find_package(CLI11 REQUIRED)

# No file may be built with less optimisation than the rest: the linker keeps the first copy of each
# template that it meets, std::string's among them, for the whole program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grader ${sources})
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR})
target_compile_definitions(grader PRIVATE GRADER_VERSION="${PROJECT_VERSION}")
target_link_libraries(grader PRIVATE ${library} CLI11::CLI11 fmt::fmt)
grader_compile_together(grader)
grader_sanitize(grader)
include(share.cmake)
