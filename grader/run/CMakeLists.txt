grader_layer(USES cache outcome syntax/python)
