grader_layer(report
  SOURCES catalogue.cpp counterexample.cpp difference.cpp evidence.cpp failure.cpp feedback.cpp
          progress.cpp records.cpp style.cpp
  USES judge sandbox scoring util
  LIBRARIES nlohmann_json::nlohmann_json)
file(GLOB messages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} messages/*/*.json)
grader_resources(. ${messages})
grader_tests(report SOURCES difference_test.cpp)
