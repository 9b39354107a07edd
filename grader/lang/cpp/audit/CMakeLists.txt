grader_layer(USES edits lang/cpp/build)
