find_file(DTL_HEADER dtl/dtl.hpp REQUIRED)

grader_layer(report
  SOURCES catalogue.cpp difference.cpp feedback.cpp progress.cpp records.cpp results_folder.cpp
          style.cpp table.cpp
  USES judge sandbox scoring util
  LIBRARIES nlohmann_json::nlohmann_json)
grader_resources(. messages/en.json)
grader_tests(report SOURCES difference_test.cpp)
