grader_layer(intake SOURCES submission.cpp USES assignment util)
