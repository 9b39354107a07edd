#include "grader/pages/smallest.hpp"

#include <algorithm>
#include <tuple>

#include "grader/report/counterexample.hpp"

namespace grader::pages {

CheckEvidence as_failure(const Counterexample& smallest) {
  FailureEvidence failure{
      .expected = expected_text(smallest), .got = smallest.got, .stopped = smallest.stopped};
  for (const Counterexample::Example& example : smallest.examples) {
    failure.context.push_back({.call = example.source});
  }
  if (smallest.may_be_forbidden) {
    failure.hints.push_back({"smallest.unchecked"});
  }
  const StepQuote step = failure.context.back();
  failure.context.pop_back();
  return {.step = step,
          .verdict = smallest.stopped ? Verdict::runtime_error : Verdict::wrong_answer,
          .failure = std::move(failure)};
}

void CounterexampleTally::add(std::size_t student, const StudentEvidence& evidence) {
  for (std::size_t part = 0; part < evidence.parts.size(); ++part) {
    if (const auto& smallest = evidence.parts[part].smallest) {
      std::string text = smallest->stopped ? smallest->stopped->key : smallest->got;
      for (const Counterexample::Example& example : smallest->examples) {
        text += "\n" + example.source;
      }
      students_[{part, std::hash<std::string>()(text)}].push_back(student);
    }
  }
}

std::vector<SharedCounterexample> CounterexampleTally::commonest() const {
  constexpr std::size_t max_in_a_part = 6;
  std::vector<SharedCounterexample> all;
  for (const auto& [key, students] : students_) {
    all.push_back({key.first, students});
    std::ranges::sort(all.back().students);
  }
  std::ranges::sort(all, {}, [](const SharedCounterexample& each) {
    return std::tuple(each.part, -std::ssize(each.students), each.students.front());
  });
  std::map<std::size_t, std::size_t> taken;
  std::erase_if(all, [&](const auto& each) { return ++taken[each.part] > max_in_a_part; });
  return all;
}

}  // namespace grader::pages
