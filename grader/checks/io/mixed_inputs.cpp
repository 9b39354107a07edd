#include "grader/checks/io/mixed_inputs.hpp"

#include <map>
#include <random>

#include "grader/checks/io/execution.hpp"
#include "grader/checks/io/format.hpp"
#include "grader/checks/io/trial_run.hpp"
#include "grader/util/text.hpp"

namespace grader::programs {
namespace {

constexpr std::size_t max_mixed_inputs = 60;
constexpr std::size_t max_mixed_bytes = 4096;

/// An input's words, and the white space after each.
struct SplitInput {
  const Step* step;
  std::vector<std::string> words;
  std::vector<std::string> layout;
};

SplitInput split_input(const Step& step, std::string_view text) {
  SplitInput input{&step};
  constexpr std::string_view space = " \t\r\n";
  for (text = trim(text); !text.empty();) {
    text.remove_prefix(input.words.emplace_back(text.substr(0, text.find_first_of(space))).size());
    text.remove_prefix(
        input.layout.emplace_back(text.substr(0, text.find_first_not_of(space))).size());
  }
  return input;
}

/// New inputs, each with the step whose options it takes.
std::map<std::string, const Step*> mixed_inputs(const Part& part, const Assignment& assignment) {
  std::map<std::vector<std::string>, std::vector<SplitInput>> by_layout;
  for (const Step& step : assignment.checks_of(part)) {
    if (fs::file_size(trial_of(step)->input) <= max_mixed_bytes) {
      SplitInput input = split_input(step, read_file(trial_of(step)->input));
      by_layout[input.layout].push_back(std::move(input));
    }
  }
  std::mt19937 engine(1);
  std::map<std::string, const Step*> mixed;
  for (std::size_t round = 0; round < max_mixed_inputs; ++round) {
    for (const auto& [layout, alike] : by_layout) {
      std::string text;
      for (std::size_t i = 0; i < layout.size(); ++i) {
        text += alike[engine() % alike.size()].words[i] + layout[i];
      }
      if (alike.size() > 1 && mixed.size() < max_mixed_inputs) {
        mixed.emplace(text + "\n", alike.front().step);
      }
    }
  }
  return mixed;
}

}  // namespace

bool agrees_on_mixed_inputs(const Program& program, const Program& reference, const Part& part,
                            Tools& tools) {
  if (!program_of(*reference.exercise)->validator.empty()) {
    return true;  // A validator may assume that its input is valid, and a mixed one need not be.
  }
  const TempDir folder(tools.scratch());
  for (const auto& [text, like] : mixed_inputs(part, tools.assignment())) {
    auto trial = std::make_shared<IoTest>(*trial_of(*like));
    write_file(trial->input = folder / "input", text);
    std::optional<Execution> model;
    {
      const auto lock = tools.gate().together();
      model.emplace(reference, *trial, reference.limits.cpu, tools);
    }
    if (const auto failure = model->failure()) {
      if (is_overrun(failure->verdict)) {
        break;  // Mixing does not suit these inputs.
      }
      continue;
    }
    trial->answer = model->output();
    Step step = *like;
    step.standalone = trial;
    const Verdict verdict = run_trial(step, program, Allowance::full, tools).verdict;
    if (verdict != Verdict::passed && verdict != Verdict::pending) {
      return false;
    }
  }
  return true;
}

}  // namespace grader::programs
