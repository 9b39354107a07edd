#include "grader/output/pages/smallest.hpp"

#include <algorithm>
#include <tuple>

namespace grader::pages {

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
