grader_layer(USES assignment)

if(GRADER_TESTS)
  target_link_libraries(inputs_test PRIVATE grader_loading)
endif()
