grader_layer(selftest SOURCES reference_check.cpp self_test.cpp solutions.cpp USES judge report)
grader_resources(selftest assignment/assignment.json assignment/cases.json assignment/sum.in
                 assignment/sum.ans)
