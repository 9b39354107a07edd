grader_layer(USES edits outcome syntax/python)
