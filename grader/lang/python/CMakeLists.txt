grader_layer(USES intake lang/python/repair run starters)
grader_resources(lang/python program.mustache starter.mustache syntax.py)
