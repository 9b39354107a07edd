grader_layer(USES lang/cpp loading)
