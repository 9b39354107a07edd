grader_layer(USES lang/cpp/crashes EXCEPT reply_fuzz.cpp)
