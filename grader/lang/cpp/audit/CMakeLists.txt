grader_layer(USES lang/cpp/build)
