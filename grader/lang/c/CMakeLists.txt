grader_layer()
grader_resources(lang/c program.mustache)
