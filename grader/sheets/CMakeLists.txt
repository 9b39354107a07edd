grader_layer(USES util)
