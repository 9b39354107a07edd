grader_layer()
file(GLOB messages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} messages/*/*.json)
grader_resources(. ${messages})
