grader_layer(USES lang steps)
