grader_layer(judge
  SOURCES call_session.cpp connection.cpp dependencies.cpp evidence.cpp expectation.cpp hints.cpp
          judge.cpp languages.cpp near_miss.cpp outcome.cpp part_run.cpp printing.cpp program.cpp
          python/doctest_run.cpp python/events.cpp python/explanations.cpp python/harness.cpp
          python/interpreter.cpp python/python_session.cpp python/reply.cpp python/requests.cpp
          python/transcript.cpp python/translations.cpp python/verdicts.cpp python/withheld.cpp
          recording.cpp remote.cpp reordering.cpp reply.cpp reply_fields.cpp second_fill.cpp
          sequence.cpp session.cpp signatures.cpp stand_ins.cpp submission_run.cpp ties.cpp
          tools.cpp
  USES assignment intake loading sandbox steps toolchain util
  LIBRARIES nlohmann_json::nlohmann_json)
add_subdirectory(crashes)
add_subdirectory(probing)
add_subdirectory(programs)

grader_tests(judge SOURCES near_miss_test.cpp reply_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
