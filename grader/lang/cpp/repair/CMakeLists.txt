grader_layer()
grader_resources(lang/cpp switch.mustache)
