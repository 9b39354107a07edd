grader_layer(USES inputs)
