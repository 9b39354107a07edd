find_package(pugixml REQUIRED)

grader_layer(exports
  SOURCES account.cpp autograder.cpp canvas.cpp comment.cpp destination.cpp export.cpp filling.cpp
          github.cpp gradescope.cpp junit.cpp markdown.cpp matching.cpp moodle.cpp
          moodle_feedback.cpp own_results.cpp payload.cpp workflow.cpp zip.cpp
  USES pages report results sheets util
  LIBRARIES PkgConfig::libarchive nlohmann_json::nlohmann_json pugixml::pugixml)
grader_resources(exports autograder/run_autograder autograder/setup.sh)
