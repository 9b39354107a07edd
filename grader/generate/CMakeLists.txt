grader_layer(generate
  SOURCES checks.cpp files.cpp generate.cpp reference_oracle.cpp selection.cpp
  USES assignment inputs judge report util
  LIBRARIES nlohmann_json::nlohmann_json)
