grader_layer(scoring SOURCES mark.cpp points.cpp USES assignment judge)
grader_tests(scoring SOURCES mark_test.cpp)
