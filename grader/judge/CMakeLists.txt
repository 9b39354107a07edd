grader_layer(USES intake loading run)
file(GLOB probing CONFIGURE_DEPENDS probing/*.cpp)
target_sources(grader_judge PRIVATE ${probing})
