grader_layer(FOLDERS probing)
