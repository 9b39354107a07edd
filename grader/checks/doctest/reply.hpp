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
    import,       ///< It needs a statement that raised as the file was imported.
    missing,      ///< `detail` is a name that the file does not define.
    broken,       ///< It reached a definition that was set aside.
    broken_file,  ///< Nothing of the file could be kept.
    signature,    ///< The function `name` cannot take the example's arguments.
    memory,
    endless,  ///< It read `detail` items of an iterator and gave none.
    breakpoint,
    library  ///< It imports `name`, which is not installed.
  };
  Kind kind = Kind::exception;
  std::string file;
  int line = 0;
  std::string detail;
  std::string name;  ///< Of `missing`: a name like it, if there is one.
};

/// Something that an example wrote itself.
struct WrittenText {
  std::string text;
  bool is_result = false;  ///< The prompt showed it. Otherwise the example's print() wrote it.
  bool is_data = false;    ///< It spells a value of no student's class.
};

/// The answer to any request.
struct Ended {
  std::optional<std::string> raised;  ///< The exception's message.
  std::vector<std::string> types;     ///< Its class, and those that it derives from.
  bool has_pieces = false;
  std::vector<WrittenText> pieces;  ///< Only when they are asked for.
  std::optional<Trouble> trouble;
  std::vector<std::string> sides;  ///< Left, operator and right, or none.
  std::string code;                ///< Of a translation.
  bool is_contained = false;       ///< Likewise. See harness/python/containment.py.
};

struct Observation {
  std::string event;
  std::string name;
  std::string detail;
  std::optional<Trouble> trouble;
};

/// A call to another part's function: what the reference answered, or a question as to that.
struct StandInCall {
  StandIn call;
  bool is_answered = false;
};

/// Asks for the answer to one of the example's withheld questions.
struct Question {
  std::size_t number = 0;
  std::optional<steps::Value> value;  ///< Absent if it is not plain data.
  std::string spelling;               ///< What to show of it in that case.
};

using Any = std::variant<Ended, Observation, StandInCall, Question>;

/// Like parse_reply(), it throws MalformedReply or steps::Exhausted, and nothing else.
Any parse(std::string_view line);

}  // namespace grader::python::reply
