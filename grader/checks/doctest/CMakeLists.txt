grader_layer(USES lang/python)
