grader_layer()
grader_resources(lang/cpp program.mustache starter.mustache)
