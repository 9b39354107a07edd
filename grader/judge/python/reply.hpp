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
    import,       ///< The file raised as it was imported.
    missing,      ///< `detail` is a name that the file does not define.
    broken,       ///< It reached a definition that was set aside.
    broken_file,  ///< Nothing of the file could be kept.
    signature,    ///< The function `name` cannot take the example's arguments.
    memory,
    endless,  ///< It read `detail` items of an iterator and gave none.
    breakpoint
  };
  Kind kind = Kind::exception;
  std::string file;
  int line = 0;
  std::string detail;
  std::string name;  ///< Of `missing`: a name like it, if there is one.
};

/// The answer to any request.
struct Ended {
  std::optional<std::string> raised;  ///< The end of the traceback.
  std::optional<Trouble> trouble;
  std::vector<std::string> sides;  ///< Left, operator and right, or none.
  std::string shown;               ///< The values that it displayed.
  std::string code;                ///< Of a translation.
  bool is_contained = false;       ///< Likewise. See harness/python/containment.py.
};

struct Event {
  std::string event;
  std::string name;
  std::string detail;
  std::optional<Trouble> trouble;
};

/// A call to another part's function: what the reference answered, or a question as to that.
struct Call {
  StandIn call;
  bool is_answered = false;
};

using Any = std::variant<Ended, Event, Call>;

/// Like parse_reply(), it throws MalformedReply or steps::Exhausted, and nothing else.
Any parse(std::string_view line);

}  // namespace grader::python::reply
