grader_layer(judge
  SOURCES call_session.cpp connection.cpp dependencies.cpp docket.cpp evidence.cpp judge.cpp
          expectation.cpp hints.cpp near_miss.cpp printing.cpp reordering.cpp ties.cpp
          languages.cpp outcome.cpp part_run.cpp program.cpp recording.cpp remote.cpp reply.cpp
          reply_fields.cpp second_fill.cpp
          sequence.cpp session.cpp signatures.cpp stand_ins.cpp workshop.cpp
          python/doctest_run.cpp python/events.cpp python/explanations.cpp
          python/harness.cpp python/interpreter.cpp
          python/python_session.cpp python/reply.cpp python/requests.cpp python/translations.cpp
          python/transcript.cpp python/verdicts.cpp python/withheld.cpp
  USES assignment intake loading sandbox steps toolchain util
  LIBRARIES nlohmann_json::nlohmann_json)
add_subdirectory(crashes)
add_subdirectory(probing)
add_subdirectory(programs)

grader_tests(judge SOURCES near_miss_test.cpp reply_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
