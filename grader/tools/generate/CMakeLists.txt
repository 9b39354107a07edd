grader_layer(USES feedback judge)
