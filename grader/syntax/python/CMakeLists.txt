grader_layer(USES lang)
