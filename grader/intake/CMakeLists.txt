grader_layer(intake SOURCES cohort.cpp submission.cpp USES assignment util)
