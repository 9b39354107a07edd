grader_layer(scoring SOURCES mark.cpp USES assignment judge)
