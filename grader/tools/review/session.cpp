namespace grader {}
