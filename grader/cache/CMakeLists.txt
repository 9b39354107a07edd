grader_layer(USES sandbox)
