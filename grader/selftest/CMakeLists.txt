grader_layer()
grader_resources(selftest assignment/assignment.json assignment/cases.json assignment/sum.in
                 assignment/sum.ans)
