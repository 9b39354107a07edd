# Trying inputs that no case file holds. These join the judge layer.
target_sources(grader_judge PRIVATE prober.cpp generated_case.cpp reference.cpp solution_runner.cpp)
target_link_libraries(grader_judge PUBLIC grader_inputs)
