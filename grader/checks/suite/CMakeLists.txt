grader_layer(FOLDERS import)
