grader_layer(steps
  SOURCES arithmetic.cpp budget.cpp builtins.cpp calls.cpp code.cpp collections.cpp comparison.cpp
          decimal.cpp equality.cpp evaluator.cpp expressions.cpp iterable_builtins.cpp
          iteration.cpp literal.cpp matching.cpp methods.cpp node_shape.cpp numbers.cpp
          operations.cpp
          operators.cpp output.cpp pairing.cpp percent_format.cpp protocols.cpp share.cpp
          spelling.cpp str.cpp string_methods.cpp subscripts.cpp targets.cpp transcript.cpp
          value.cpp value_json.cpp
  USES util
  LIBRARIES PkgConfig::utf8proc nlohmann_json::nlohmann_json)
