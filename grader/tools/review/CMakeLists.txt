grader_layer(USES output/pages)
