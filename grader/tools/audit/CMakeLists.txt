grader_layer(USES feedback judge syntax/cpp)
