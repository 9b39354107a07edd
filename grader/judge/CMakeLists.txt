grader_layer(judge
  SOURCES connection.cpp evidence.cpp judge.cpp outcome.cpp part_run.cpp program.cpp recording.cpp
          remote.cpp reply.cpp session.cpp signatures.cpp stand_ins.cpp
          python/interpreter.cpp
  USES assignment intake sandbox steps toolchain util
  LIBRARIES nlohmann_json::nlohmann_json)
add_subdirectory(programs)

grader_tests(judge SOURCES reply_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
