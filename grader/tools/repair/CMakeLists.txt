grader_layer(USES edits store)
