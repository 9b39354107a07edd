grader_layer(USES lang/cpp)
grader_resources(lang/c program.mustache)
