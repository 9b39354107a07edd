# Explaining crashes. These join the judge layer.
target_sources(grader_judge PRIVATE explanation.cpp diagnosis.cpp report.cpp rerun.cpp)
