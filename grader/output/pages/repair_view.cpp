#include "grader/output/pages/comparison.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/store/diff_lines.hpp"
#include "grader/store/explanation.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

/// Marks the stretch of each line that differs from the line in its place.
View change_view(const DiffChange& change) {
  const auto text_of = [](const std::vector<std::string>& lines) {
    return lines.empty() ? "" : join(lines, "\n") + "\n";
  };
  const LineDiff diff = compare(text_of(change.removed), text_of(change.added));
  View::List lines;
  for (const auto side : {&LineDiff::Row::wanted, &LineDiff::Row::got}) {
    for (const LineDiff::Row& row : diff.rows) {
      if (const ShownLine& line = row.*side; line.number > 0) {
        lines.push_back({{"change", side == &LineDiff::Row::got ? "added" : "removed"},
                         {"before", line.before},
                         {"changed", line.changed},
                         {"after", line.after}});
      }
    }
  }
  return {{"place", change.file + ":" + std::to_string(change.line)}, {"diff", std::move(lines)}};
}

}  // namespace

View repair_view(const PartResult& part) {
  if (!part.repair) {
    return false;
  }
  const Repair& repair = *part.repair;
  return {{"edits", counted("page.repair.edits", static_cast<std::size_t>(repair.edits))},
          {"is_accepted", repair.is_accepted},
          {"repair_points", repair_points(part)},
          {"edited", list_of(read_diff(repair.diff), change_view)}};
}

View proposals_view(const ClassResults& results) {
  constexpr std::size_t max_listed = 200;  // More would slow the report of a large class.
  View::List proposals;
  std::size_t count = 0;
  for (const StudentResult& student : results.students) {
    for (std::size_t i = 0; i < student.parts.size(); ++i) {
      if (student.parts[i].has_proposal() && ++count <= max_listed) {
        proposals.push_back({{"link", teacher_link(student.id, i)},
                             {"student", student.name_or_id()},
                             {"part", student.parts[i].name},
                             {"repair", repair_view(student.parts[i])},
                             {"command", accept_command(student)}});
      }
    }
  }
  if (count == 0) {
    return false;
  }
  return {{"more_repairs", if_any("report.repairs.more", count - proposals.size())},
          {"proposals", std::move(proposals)}};
}

}  // namespace grader::pages
