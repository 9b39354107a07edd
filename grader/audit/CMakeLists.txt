grader_layer(audit
  SOURCES audit.cpp cpp_values.cpp equivalents.cpp expression_edits.cpp free_marks.cpp json.cpp
          mutant.cpp mutant_list.cpp mutant_runs.cpp mutants_text.cpp object_code.cpp passages.cpp
          phrases.cpp reach.cpp rehearsal.cpp shortcuts.cpp solution.cpp statement_edits.cpp
          stub_bodies.cpp stub_solution.cpp syntax.cpp text.cpp
  USES judge report scoring toolchain util
  LIBRARIES nlohmann_json::nlohmann_json)
grader_tests(audit SOURCES mutant_test.cpp)
