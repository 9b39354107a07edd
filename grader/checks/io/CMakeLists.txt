grader_layer(USES intake loading run)
