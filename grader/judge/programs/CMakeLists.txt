# Whole programs. These join the judge layer.
target_sources(grader_judge PRIVATE
  comparison.cpp excerpt.cpp execution.cpp file_reader.cpp program_judge.cpp runnable.cpp
  schedule.cpp time_limit.cpp validator.cpp)
grader_resources(programs syntax.py)

add_library(grader_programs ALIAS grader_judge)
grader_tests(programs SOURCES comparison_test.cpp)
