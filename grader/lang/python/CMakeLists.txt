grader_layer(USES intake run starters)
grader_resources(lang/python program.mustache starter.mustache syntax.py)
