grader_layer(inputs
  SOURCES draw.cpp edges.cpp imports.cpp recover.cpp sample.cpp script.cpp series.cpp
          shown_limits.cpp shrink.cpp space.cpp views.cpp
  USES assignment steps util
  LIBRARIES nlohmann_json::nlohmann_json)

grader_tests(inputs SOURCES inputs_test.cpp LIBRARIES grader_loading)
