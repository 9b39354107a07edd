#include <algorithm>
#include <map>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/table.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_students_named = 5;
constexpr std::size_t max_remarks = 15;

std::string first_names(const std::vector<StudentIdentity>& students) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(students.size(), max_students_named); ++i) {
    names.push_back(students[i].label());
  }
  const std::size_t left = students.size() - names.size();
  return join(names, ", ") + (left == 0 ? "" : say(counted("overview.and_more", left)));
}

std::string show_counts(const ClassResults& results) {
  std::map<Mark::Status, std::size_t> counts;
  std::size_t passing = 0;
  for (const StudentResult& student : results.students) {
    ++counts[student.status];
    passing += student.score >= results.pass_mark ? 1 : 0;
  }
  std::vector<std::string> pieces;
  pieces.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    pieces.push_back(std::to_string(count) + " " + words_for(status));
  }
  std::string text = say({"overview.counts", {{"counts", join(pieces, ", ")}}});
  if (const auto& pass_mark = results.pass_mark) {
    text += say(
        {"overview.passing", {{"count", std::to_string(passing)}, {"mark", pass_mark->text()}}});
  }
  return text + "\n";
}

/// Students with the same remark share a line. The grader's own faults come first, then the reasons
/// why students have no mark.
std::string show_remarks(const ClassResults& results) {
  std::map<std::pair<int, std::string>, std::vector<StudentIdentity>> remarks;
  for (const StudentResult& student : results.students) {
    if (student.reason && student.status != Mark::Status::absent) {
      const int rank = student.status == Mark::Status::not_graded ? 0 : 1;
      remarks[{rank, say(*student.reason)}].push_back(student);
    }
    for (const Message& doubt : student.doubts) {
      remarks[{2, say(doubt)}].push_back(student);
    }
  }
  std::string text;
  std::size_t shown = 0;
  for (const auto& [remark, students] : remarks) {
    if (shown++ == max_remarks) {
      return text +
             indented(say(counted("overview.more_remarks", remarks.size() - max_remarks)), 2);
    }
    text += indented(first_names(students) + ": " + remark.second, 2);
  }
  return text;
}

}  // namespace

std::string show_students(const std::string& key, const std::vector<StudentIdentity>& students) {
  return students.empty() ? "" : say({key, {{"students", first_names(students)}}}) + "\n";
}

std::string show_overview(const ClassResults& results, const Style& style) {
  const auto line = [&](const std::string& key, auto applies) {
    std::vector<StudentIdentity> students;
    std::ranges::copy_if(results.students, std::back_inserter(students), applies);
    return indented(show_students(key, students), 2);
  };
  const std::string review =
      show_remarks(results) +
      line("overview.absent", [](const auto& it) { return it.status == Mark::Status::absent; }) +
      line("overview.rescued", [](const auto& it) { return !it.rescues.empty(); }) +
      line("overview.zero", [](const auto& it) { return it.score == Points{}; });
  return show_counts(results) +
         (review.empty() ? ""
                         : style.strong(say({"overview.review"})) + "\n" + style.notice(review));
}

}  // namespace grader
