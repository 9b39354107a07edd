#include "grader/output/pages/repair_view.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/wording.hpp"
#include "grader/store/explanation.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {

View repair_view(const PartResult& part) {
  if (!part.repair) {
    return false;
  }
  const Repair& repair = *part.repair;
  View::List lines;
  bool is_in_hunk = false;
  for (const auto line : lines_of(repair.diff)) {
    is_in_hunk |= line.starts_with("@@");
    if (is_in_hunk) {
      const char* change = line.starts_with('+')   ? "added"
                           : line.starts_with('-') ? "removed"
                           : line.starts_with('@') ? "hunk"
                                                   : "kept";
      lines.push_back({{"change", change}, {"text", std::string(line)}});
    }
  }
  return {{"repaired_file", repair.file},
          {"edits", counted("page.repair.edits", static_cast<std::size_t>(repair.edits))},
          {"is_accepted", repair.is_accepted},
          {"repair_points", say(repair_points(part))},
          {"diff", std::move(lines)}};
}

bool has_proposal(const PartResult& part) {
  return part.repair && !part.overridden;
}

View proposals_view(const ClassResults& results) {
  constexpr std::size_t max_listed = 200;  // More would slow the report of a large class.
  View::List proposals;
  std::size_t count = 0;
  for (const StudentResult& student : results.students) {
    for (std::size_t i = 0; i < student.parts.size(); ++i) {
      if (has_proposal(student.parts[i]) && ++count <= max_listed) {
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
  const std::size_t more = count - proposals.size();
  View view{{"more_repairs",
             more > 0 ? say({"report.repairs.more", {{"count", std::to_string(more)}}}) : ""}};
  view.add("proposals", std::move(proposals));
  return view;
}

}  // namespace grader::pages
