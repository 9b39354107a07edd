#include "grader/judge/probing/generated_case.hpp"

#include <set>

#include "grader/inputs/script.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::probing {
namespace {

using Role = inputs::Line::Role;

/// Less than a session keeps of an answer, so that no truncated answer is ever used.
constexpr std::size_t max_answer_bytes = 7000;

std::string as_expected_output(std::string_view printed) {
  std::string want;
  for (const auto line : lines_of(printed)) {
    want.append(trim(line).empty() ? "<BLANKLINE>" : line).append("\n");
  }
  return want;
}

/// Detects invalid UTF-8, also where repr() has escaped a stray byte as half of a surrogate pair.
bool is_text(const std::string& answer) {
  return is_utf8(answer) && answer.find("\\udc") == std::string::npos;
}

/// The exceptions that the part's written examples expect of the function or method.
std::set<std::string> exceptions_of(const std::string& callee, const inputs::Space& space) {
  const std::size_t dot = callee.find('.');
  const std::string name = callee.ends_with(".__init__") ? callee.substr(0, dot)
                           : dot == std::string::npos    ? callee
                                                         : callee.substr(dot);
  std::set<std::string> found;
  for (const Case& each : space.assignment.cases) {
    for (const Step& step : each.steps) {
      const bool calls_it = name.ends_with("__") || step.source.find(name) != std::string::npos;
      if (!each.is_generated && step.checks(space.part) && !step.raises.empty() && calls_it) {
        found.insert(step.raises);
      }
    }
  }
  return found;
}

/// If the reference raises one of exceptions_of(), makes the line expect it and returns true. The
/// exception's message is required only if a written example shows that message.
bool expect_exception(inputs::Line& line, const inputs::Space& space, SolutionRunner& reference) {
  const auto shown = exceptions_of(line.callee, space);
  Step step = line.step;
  for (const bool is_exact : {true, false}) {
    for (const std::string& exception : shown) {
      step.raises = is_exact ? exception : exception.substr(0, exception.find(':'));
      step.options =
          is_exact ? line.step.options : std::vector<std::string>{"IGNORE_EXCEPTION_DETAIL"};
      if (reference.run(step).verdict == Verdict::passed) {
        line.step = step;
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::string doctest_output(const Step& step) {
  return step.raises.empty() ? step.want
                             : "Traceback (most recent call last):\n" + step.raises + "\n";
}

GeneratedCase generate_case(const inputs::Sample& input, const inputs::Space& space,
                            SolutionRunner& reference) {
  GeneratedCase generated{.lines = inputs::script_of(input, space)};
  for (std::size_t i = 0; i < generated.lines.size(); ++i) {
    inputs::Line& line = generated.lines[i];
    line.step.want = line.condition != nullptr ? "True\n" : "";
    Attempt attempt = reference.run(line.step);
    if (attempt.verdict == Verdict::passed) {
      continue;
    }
    const bool is_call = line.role == Role::action || line.role == Role::answer;
    if (is_call && attempt.verdict == Verdict::runtime_error &&
        expect_exception(line, space, reference)) {
      generated.lines.erase(generated.lines.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                            generated.lines.end());
      break;
    }
    if (attempt.stopped || line.condition != nullptr) {
      generated.status = line.role == Role::guard ? GeneratedCase::CaseStatus::forbidden
                                                  : GeneratedCase::CaseStatus::failed;
    } else if (attempt.got.size() > max_answer_bytes || !is_text(attempt.got)) {
      generated.status = GeneratedCase::CaseStatus::unfit;
    } else if (attempt.got.find(" object>") != std::string::npos ||
               attempt.got.find(" object at 0x") != std::string::npos) {
      generated.status = GeneratedCase::CaseStatus::opaque;
    } else {
      line.step.want = as_expected_output(attempt.got);
      continue;
    }
    attempt.step = nullptr;
    generated.mismatch = {i, std::move(attempt)};
    return generated;
  }
  std::erase_if(generated.lines, [](const inputs::Line& line) { return line.role == Role::guard; });
  return generated;
}

std::optional<Mismatch> run_case(const GeneratedCase& generated, SolutionRunner& solution) {
  for (std::size_t i = 0; i < generated.lines.size(); ++i) {
    Step check = generated.lines[i].step;  // A copy, so it can be judged as a check of the part.
    check.part = solution.part().name;
    check.is_check = true;
    if (Attempt attempt = solution.run(check); attempt.verdict != Verdict::passed) {
      attempt.step = nullptr;
      return Mismatch{i, std::move(attempt)};
    }
  }
  return std::nullopt;
}

Counterexample counterexample_of(const GeneratedCase& generated, const Mismatch& mismatch,
                                 const inputs::Space& space) {
  Counterexample found{.got = mismatch.attempt.got,
                       .stopped = mismatch.attempt.stopped,
                       .may_be_forbidden = !space.part.recipe};
  for (const Step& step : inputs::imports_of(space).steps) {
    found.imports.push_back(step.source);
  }
  for (std::size_t i = 0; i <= mismatch.line; ++i) {
    const inputs::Line& line = generated.lines[i];
    if (i == mismatch.line || (line.role != Role::look && line.condition == nullptr)) {
      found.examples.push_back({line.step.source, doctest_output(line.step)});
    }
  }
  return found;
}

}  // namespace grader::probing
