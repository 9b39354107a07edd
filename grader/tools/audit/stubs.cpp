#include <algorithm>
#include <map>

#include "grader/feedback/feedback.hpp"
#include "grader/syntax/cpp/values.hpp"
#include "grader/tools/audit/free_marks.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

namespace tree = steps::tree;
using Kind = Stub::Kind;

constexpr std::size_t max_constants = 3;
constexpr std::size_t max_constant_bytes = 16 << 10;

/// Adds up the weight of the checks that expect each answer.
class AnswerCounts {
 public:
  void vote(const Stub& answer, const Step& check) {
    if (!answer.text.empty() && answer.text.size() <= max_constant_bytes) {
      if (!weights_.contains(answer.text)) {
        answers_.push_back(answer);
      }
      weights_[answer.text] += check.weight.millionths;
    }
  }

  std::vector<Stub> winners() const {
    std::vector<Stub> best = answers_;
    std::ranges::stable_sort(best, {}, [&](const Stub& each) { return -weights_.at(each.text); });
    best.resize(std::min(best.size(), max_constants));
    return best;
  }

 private:
  std::vector<Stub> answers_;  ///< In the order of their first votes, which breaks ties.
  std::map<std::string, std::int64_t> weights_;
};

/// Adds the constants that an expression such as `f(1) == 2, f(2) == 3` compares with.
void add_compared(const tree::Expression& expression, std::vector<std::string>& texts) {
  const auto add = [&](const tree::Expression& side) {
    if (const auto* constant = std::get_if<tree::Constant>(&side->form)) {
      texts.push_back(steps::repr(constant->value));
    }
  };
  if (const auto* comparison = std::get_if<tree::Compare>(&expression->form)) {
    add(comparison->first);
    add(comparison->links.front().second);
  } else if (const auto* display = std::get_if<tree::Display>(&expression->form)) {
    for (const tree::Expression& item : display->items) {
      add_compared(item, texts);
    }
  }
}

/// The values that a check may expect a function to return, as Python spells them.
std::vector<std::string> answers_in(const Step& check) {
  const std::string want = expected_text(check);
  std::vector<std::string> texts;
  for (const auto line : lines_of(want)) {
    texts.emplace_back(line);
  }
  if (check.source.find("print(") != std::string::npos && !want.empty()) {
    texts.push_back(steps::repr(want.substr(0, want.size() - 1)));
  }
  if (check.code) {
    for (const auto& statement : check.code->statements) {
      if (const auto* shown = std::get_if<tree::Show>(&statement->form)) {
        add_compared(shown->value, texts);
      }
    }
  }
  return texts;
}

bool can_stand_for(const Type& argument, const Type& result) {
  const bool are_sequences =
      argument.kind == Type::Kind::list && result.kind == Type::Kind::iterator;
  return argument == result || (are_sequences && argument.items == result.items) ||
         (result.kind == Type::Kind::optional && argument == result.items.front());
}

}  // namespace

std::vector<Stub> stubs_for(const Declaration& declared, const StepList& checks) {
  const Type& result = declared.result;
  if (result.kind == Type::Kind::boolean) {
    return {{Kind::constant, "True", "true"}, {Kind::constant, "False", "false"}};
  }
  AnswerCounts counts;
  for (const Step& check : checks) {
    if (!check.raises.empty()) {
      continue;
    }
    if (result.kind != Type::Kind::none) {
      for (const std::string& text : answers_in(check)) {
        for (auto& [python, cpp] : values_in(text, result)) {
          counts.vote({Kind::constant, std::move(python), std::move(cpp)}, check);
        }
      }
    } else if (check.source.find(declared.name + "(") != std::string::npos) {
      counts.vote({Kind::prints, expected_text(check)}, check);
    }
  }
  auto stubs = counts.winners();
  for (std::size_t position = 0; position < declared.parameters.size(); ++position) {
    if (const Parameter& each = declared.parameters[position]; can_stand_for(each.type, result)) {
      stubs.push_back({.kind = Kind::argument, .text = each.name, .position = position});
    }
  }
  return stubs;
}

std::vector<Stub> stubs_for_program(const StepList& checks) {
  AnswerCounts counts;
  for (const Step& check : checks) {
    if (fs::file_size(check.standalone->answer) <= max_constant_bytes) {
      counts.vote({Kind::prints, read_file(check.standalone->answer)}, check);
    }
  }
  auto stubs = counts.winners();
  stubs.push_back({Kind::echo});
  return stubs;
}

}  // namespace grader::audit
