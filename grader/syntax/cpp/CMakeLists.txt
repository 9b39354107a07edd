grader_layer(USES assignment)
