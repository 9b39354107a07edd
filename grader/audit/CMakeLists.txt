grader_layer(audit
  SOURCES audit.cpp census.cpp cpp_values.cpp excuses.cpp expression_edits.cpp free_marks.cpp
          hunt.cpp json.cpp mutant.cpp mutants_text.cpp object_code.cpp passages.cpp phrases.cpp
          reach.cpp rehearsal.cpp sham.cpp sham_bodies.cpp shortcuts.cpp solution.cpp
          statement_edits.cpp syntax.cpp text.cpp
  USES judge report scoring toolchain util
  LIBRARIES nlohmann_json::nlohmann_json)
grader_tests(audit SOURCES mutant_test.cpp)
