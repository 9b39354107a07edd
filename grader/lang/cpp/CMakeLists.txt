grader_layer(USES intake lang/cpp/audit lang/cpp/crashes lang/cpp/repair starters)
grader_resources(lang/cpp program.mustache starter.mustache)
