#include "grader/judge/probing/quiz.hpp"

#include "grader/inputs/imports.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::probing {
namespace {

using Role = inputs::Line::Role;

/// Under what a session keeps of an answer, so that none that is used has been cut short.
constexpr std::size_t max_answer_bytes = 7000;

std::string as_expected_output(std::string_view printed) {
  std::string want;
  for (const auto line : lines_of(printed)) {
    want.append(trim(line).empty() ? "<BLANKLINE>" : line).append("\n");
  }
  return want;
}

/// repr() escapes a stray byte as half of a surrogate pair.
bool is_text(const std::string& answer) {
  return is_utf8(answer) && answer.find("\\udc") == std::string::npos;
}

}  // namespace

bool Slip::is_overrun() const {
  return attempt.verdict == Verdict::time_limit || attempt.verdict == Verdict::memory_limit ||
         attempt.verdict == Verdict::output_limit;
}

Quiz set_quiz(inputs::Script script, Respondent& reference) {
  Quiz quiz{.lines = std::move(script)};
  for (std::size_t i = 0; i < quiz.lines.size(); ++i) {
    inputs::Line& line = quiz.lines[i];
    line.step.want = line.condition != nullptr ? "True\n" : "";
    Attempt attempt = reference.run(line.step);
    if (attempt.verdict == Verdict::passed) {
      continue;
    }
    if (attempt.stopped || line.condition != nullptr) {
      quiz.status = line.role == Role::guard ? Quiz::Status::forbidden : Quiz::Status::failed;
    } else if (attempt.got.size() > max_answer_bytes || !is_text(attempt.got)) {
      quiz.status = Quiz::Status::unfit;
    } else {
      line.step.want = as_expected_output(attempt.got);
      continue;
    }
    attempt.step = nullptr;
    quiz.slip = {i, std::move(attempt)};
    return quiz;
  }
  std::erase_if(quiz.lines, [](const inputs::Line& line) { return line.role == Role::guard; });
  return quiz;
}

std::optional<Slip> sit(const Quiz& quiz, Respondent& solution) {
  for (std::size_t i = 0; i < quiz.lines.size(); ++i) {
    Step check = quiz.lines[i].step;  // To be judged as the part's own checks are.
    check.part = solution.part().name;
    check.is_check = true;
    if (Attempt attempt = solution.run(check); attempt.verdict != Verdict::passed) {
      attempt.step = nullptr;
      return Slip{i, std::move(attempt)};
    }
  }
  return std::nullopt;
}

Counterexample counterexample_of(const Quiz& quiz, const Slip& slip, const inputs::Space& space) {
  Counterexample found{.got = slip.attempt.got,
                       .stopped = slip.attempt.stopped,
                       .may_be_forbidden = !space.part.recipe};
  for (const Step& step : inputs::imports_of(space).steps) {
    found.imports.push_back(step.source);
  }
  for (std::size_t i = 0; i <= slip.line; ++i) {
    const inputs::Line& line = quiz.lines[i];
    if (i == slip.line || (line.role != Role::look && line.condition == nullptr)) {
      found.examples.push_back({line.step.source, line.step.want});
    }
  }
  return found;
}

}  // namespace grader::probing
