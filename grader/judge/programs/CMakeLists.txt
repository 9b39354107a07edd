# Whole programs. These join the judge layer.
target_sources(grader_judge PRIVATE
  comparison.cpp excerpt.cpp execution.cpp file_reader.cpp program_judge.cpp runnable.cpp
  schedule.cpp time_limit.cpp validator.cpp)
grader_resources(programs syntax.py)
