grader_layer()
grader_resources(lang/python program.mustache starter.mustache syntax.py)
