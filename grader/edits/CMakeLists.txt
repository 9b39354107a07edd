grader_layer(USES intake syntax/cpp)
