grader_layer(generate
  SOURCES checks.cpp files.cpp generate.cpp panel.cpp selection.cpp
  USES assignment inputs judge report util
  LIBRARIES nlohmann_json::nlohmann_json)
