#include "grader/output/pages/repair_view.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/wording.hpp"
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
  const auto automatic = part.overridden ? part.overridden->automatic : part.score;
  return {{"repaired_file", repair.file},
          {"edits", counted("page.repair.edits", static_cast<std::size_t>(repair.edits))},
          {"is_accepted", repair.is_accepted},
          {"repair_points", say({"teacher.repair.points",
                                 {{"automatic", automatic ? automatic->text() : "–"},
                                  {"proposed", repair.proposed.text()},
                                  {"max", part.max.text()}}})},
          {"diff", std::move(lines)}};
}

}  // namespace grader::pages
