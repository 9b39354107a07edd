#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "grader/assignment/assignment.hpp"

/// The lines that harness/python may send.
namespace grader::python::reply {

/// Why an example did not run to its end.
struct Trouble {
  enum class Kind {
    exception,
    recursion,
    import,       ///< The example needs a statement that raised when the file was imported.
    missing,      ///< `detail` is a name that the file does not define.
    broken,       ///< The example reached a definition that was set aside.
    broken_file,  ///< No part of the file could be kept.
    signature,    ///< The function `name` cannot take the example's arguments.
    memory,
    endless,  ///< The code read `detail` items of an iterator and yielded none.
    breakpoint,
    library  ///< The code imports `name`, which is not installed.
  };
  Kind kind = Kind::exception;
  std::string file;
  int line = 0;
  std::string detail;
  std::string name;  ///< For `missing`: a similar name, if there is one.
};

/// Output that the example itself wrote, as opposed to the student's code.
struct WrittenText {
  std::string text;
  bool is_result = false;  ///< True if shown by the prompt, false if by the example's print().
  bool is_data = false;    ///< The text shows a value that is not of a student's class.
};

/// The answer to any request.
struct Ended {
  std::optional<std::string> raised;  ///< The exception's message.
  std::vector<std::string> types;     ///< The exception's class and its bases.
  bool has_pieces = false;
  std::vector<WrittenText> pieces;  ///< Only in the answer to request::pieces().
  std::optional<Trouble> trouble;
  std::vector<std::string> sides;  ///< Left side, operator and right side, or empty.
  std::string code;                ///< Only in the answer to request::translate().
  bool is_contained = false;       ///< Likewise. See harness/python/containment.py.
};

struct Observation {
  std::string event;
  std::string name;
  std::string detail;
  std::optional<Trouble> trouble;
};

/// A call to another part's function: a request for its stand-in, or an answer to record as one.
struct StandInCall {
  StandIn call;
  bool is_answered = false;
};

/// Asks the judge to answer one of the example's withheld questions. See Withheld.
struct Query {
  std::size_t number = 0;
  std::optional<steps::Value> value;  ///< Absent if the value is not plain data.
  std::string spelling;               ///< The text to show when `value` is absent.
};

using Any = std::variant<Ended, Observation, StandInCall, Query>;

/// Like parse_reply(), throws only MalformedReply or steps::Exhausted.
Any parse(std::string_view line);

}  // namespace grader::python::reply
