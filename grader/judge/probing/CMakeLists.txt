# Trying inputs that no case file holds. These join the judge layer.
target_sources(grader_judge PRIVATE prober.cpp quiz.cpp reference.cpp respondent.cpp)
target_link_libraries(grader_judge PUBLIC grader_inputs)
