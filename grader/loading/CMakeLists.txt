grader_layer(loading
  SOURCES generated_checks.cpp load.cpp migration.cpp residues.cpp
  USES assignment inputs steps util
  LIBRARIES nlohmann_json::nlohmann_json)
