grader_layer(steps
  SOURCES arithmetic.cpp budget.cpp builtins.cpp calls.cpp code.cpp collections.cpp comparison.cpp
          decimal.cpp equality.cpp evaluator.cpp expressions.cpp iterable_builtins.cpp
          iteration.cpp literal.cpp matching.cpp methods.cpp node_shape.cpp numbers.cpp
          operations.cpp
          operators.cpp output.cpp pairing.cpp percent_format.cpp protocols.cpp share.cpp
          source.cpp source_tokens.cpp
          spelling.cpp str.cpp string_methods.cpp subscripts.cpp targets.cpp transcript.cpp
          value.cpp value_json.cpp
  USES util
  LIBRARIES PkgConfig::utf8proc nlohmann_json::nlohmann_json)

grader_tests(steps
  SOURCES code_test.cpp cpython_test.cpp evaluator_test.cpp matching_test.cpp value_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
if(GRADER_TESTS)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  target_compile_definitions(steps_test PRIVATE
    PYTHON="${Python3_EXECUTABLE}"
    PYTHON_VERSION="${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR}"
    ORACLE="${CMAKE_CURRENT_SOURCE_DIR}/oracle/oracle.py")
endif()
