grader_layer()
