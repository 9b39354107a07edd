find_package(CLI11 REQUIRED)
grader_layer(LIBRARIES CLI11::CLI11 EXCEPT main.cpp)
target_compile_definitions(${library} PRIVATE GRADER_VERSION="${PROJECT_VERSION}")

add_executable(grader main.cpp)
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN_DIR})
target_link_libraries(grader PRIVATE ${library})
grader_sanitize(grader)
include(share.cmake)
