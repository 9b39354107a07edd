#include "grader/lang/python/repair/edit_space.hpp"

#include <fmt/format.h>

#include "grader/intake/submission.hpp"
#include "grader/lang/python/repair/corrections.hpp"
#include "grader/lang/python/repair/statements.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

/// About how many statements of compiled code take as long as one turn of a Python loop.
constexpr std::int64_t steps_per_turn = 50;

std::string exit_with(int code) {
  return fmt::format("__import__('os')._exit({})", code);
}

/// Makes the statement at `offset` exit before it does anything.
void add_stop(std::string& source, std::size_t offset) {
  const Syntax code = python_syntax(source);
  const std::size_t first = code.index_at(offset);
  const std::string stop = exit_with(Selection::site_reached);
  if (is_one_of(code.text(first), {"if", "elif", "while", "for"})) {
    const std::size_t keyword =
        code.text(first) == "for" ? code.find("in", {first, code.size()}) : first;
    source.insert(code.end_of(std::min(keyword, code.size() - 1)), " " + stop + " or ");
  } else if (is_one_of(code.text(first), {"else", "try", "except", "finally", "with", "def"})) {
    source.insert(code.end_of(std::min(code.find(":", {first, code.size()}), code.size() - 1)),
                  " " + stop + ";");
  } else {
    source.insert(offset, stop + "; ");
  }
}

/// Makes the `while` loops count their turns. A `for` seldom runs for ever.
void add_step_limit(std::string& source, std::int64_t max_steps) {
  const std::string original = source;
  const Syntax code = python_syntax(original);
  const std::string guard = fmt::format(
      " (next(globals().get('_turns') or globals().setdefault('_turns', iter(range({}, 0, -1))), 0)"
      " or {}) and (",
      max_steps / steps_per_turn, exit_with(Selection::out_of_steps));
  for (std::size_t at = code.size(); at-- > 0;) {
    if (code.text(at) == "while") {
      if (const std::size_t colon = code.find(":", {at, code.size()}); colon < code.size()) {
        source.insert(code.token(colon).offset, ")").insert(code.end_of(at), guard);
      }
    }
  }
}

class PythonEditSpace : public EditSpace {
 public:
  explicit PythonEditSpace(const FailingCode& code)
      : files_(code.source.files), corrections_(python_corrections(code)) {}

  const Corrections& corrections() const override { return corrections_; }
  bool needs_build(const Selection& /*selection*/) const override { return false; }

  EditedProgram variant(const Selection& selection) const override {
    EditedProgram variant{corrected(files_, selection.corrections)};
    if (const auto site = selection.stop_at) {
      add_stop(variant.files[*site % files_.size()].text, *site / files_.size());
    }
    for (SourceFile& file : variant.files) {
      if (selection.max_steps > 0) {
        add_step_limit(file.text, selection.max_steps);
      }
    }
    return variant;
  }

 private:
  const std::vector<SourceFile>& files_;
  Corrections corrections_;
};

}  // namespace

std::unique_ptr<EditSpace> python_edit_space(const FailingCode& code) {
  return std::make_unique<PythonEditSpace>(code);
}

}  // namespace grader::repair
