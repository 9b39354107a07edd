#include "grader/output/pages/marking_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/failure_view.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/wording.hpp"

namespace grader::pages {
namespace {

std::string tally_text(const CheckCount& tally) {
  if (tally.checks == 0) {
    return "";
  }
  return tally.pending == tally.checks ? say({"page.not_run"})
                                       : some_of("page.some_of", tally.passed, tally.checks);
}

}  // namespace

View total_view(const std::string& assignment, const DisclosedResult& shown, View::List parts) {
  const auto& [student, evidence] = shown;
  View::List changes;
  for (const Message& change : student.changes_to_total()) {
    changes.emplace_back(say(change));
  }
  const auto rounding = rounding_note(student);
  const auto has_hidden = [](const DisclosedPart& part) { return part.hidden.checks > 0; };
  View view{{"assignment", assignment},
            {"student", student.name_or_id()},
            {"id", student.name.empty() ? "" : student.id},
            {"score", student.score ? student.score->text() : ""},
            {"max", student.max.text()},
            {"changes", std::move(changes)},
            {"rounding", rounding ? say(*rounding) : ""},
            {"has_parts", !parts.empty()},
            {"has_hidden", std::ranges::any_of(evidence.parts, has_hidden)}};
  view.add("parts", std::move(parts))
      .add("examples",
           evidence.failed_examples.empty() ? View() : failures_view(evidence.failed_examples));
  return view;
}

void add_marking(View& view, const PartResult& part, const DisclosedPart& evidence,
                 std::size_t index) {
  View::List items;
  for (const AppliedItem& item : part.items) {
    items.push_back(
        {{"item", item.text}, {"points", signed_text(item.points)}, {"is_stale", item.is_stale}});
  }
  View::List comments;
  for (const LineComment& comment : part.comments) {
    comments.push_back({{"place", fmt::format("{}:{}", comment.file, comment.line)},
                        {"comment", comment.text},
                        {"is_stale", comment.is_stale}});
  }
  const bool is_by_teacher = part.overridden || !part.items.empty();
  const char* standing = standing_of(part);
  view.add("anchor", part_anchor(index))
      .add("part", part.name)
      .add("standing", standing)
      .add("standing_words", say({fmt::format("page.standing.{}", standing)}))
      .add("part_score", part.score ? part.score->text() : "")
      .add("part_max", part.max.text())
      .add("open", tally_text(evidence.open))
      .add("hidden", tally_text(evidence.hidden))
      .add("is_by_teacher", is_by_teacher)
      .add("has_decisions", has_decisions(part))
      .add("automatic", is_by_teacher && part.automatic
                            ? say({"page.automatic", {{"score", part.automatic->text()}}})
                            : "")
      .add("override", part.overridden ? View{{"reason", part.overridden->reason},
                                              {"points", part.overridden->points.text()},
                                              {"is_stale", part.overridden->is_stale}}
                                       : View())
      .add("items", std::move(items))
      .add("line_comments", std::move(comments));
}

bool has_decisions(const PartResult& part) {
  return part.overridden || !part.items.empty() || !part.comments.empty();
}

void place_comments(const StudentResult& student, std::map<CodeLine, LineNotes>& lines) {
  for (const PartResult& part : student.parts) {
    for (const LineComment& comment : part.comments) {
      if (!comment.is_stale) {
        lines[{comment.file, comment.line}].comments.push_back(comment.text);
      }
    }
  }
}

}  // namespace grader::pages
