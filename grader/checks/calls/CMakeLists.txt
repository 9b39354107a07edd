grader_layer(EXCEPT reply_fuzz.cpp)
