grader_layer(USES edits lang/cpp/audit starters)
grader_resources(lang/cpp switch.mustache)
