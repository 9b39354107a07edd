// What the student's page and the teacher's page both show of a mark.

#include <fmt/format.h>

#include <algorithm>

#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/views.hpp"

namespace grader::pages {
namespace {

std::string tally_text(const CheckCount& tally) {
  if (tally.checks == 0) {
    return "";
  }
  return tally.pending == tally.checks ? say({"page.not_run"})
                                       : say(some_of("page.some_of", tally.passed, tally.checks));
}

}  // namespace

View total_view(const std::string& assignment, const DisclosedResult& shown, View::List parts) {
  const auto& [student, evidence] = shown;
  const auto has_hidden = [](const DisclosedPart& part) { return part.hidden.checks > 0; };
  return {{"assignment", assignment},
          {"student", student.name_or_id()},
          {"id", student.name.empty() ? "" : student.id},
          {"score", student.score},
          {"max", student.max},
          {"changes", list_of(student.changes_to_total(), say)},
          {"rounding", rounding_note(student)},
          {"has_parts", !parts.empty()},
          {"has_hidden", std::ranges::any_of(evidence.parts, has_hidden)},
          {"parts", std::move(parts)},
          {"examples",
           evidence.failed_examples.empty() ? View() : failures_view(evidence.failed_examples)}};
}

View marking_view(const PartResult& part, const DisclosedPart& evidence, std::size_t index) {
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
  const auto& given = part.overridden;
  return {{"anchor", part_anchor(index)},
          {"part", part.name},
          {"standing", standing_of(part)},
          {"standing_words", say({fmt::format("page.standing.{}", standing_of(part))})},
          {"part_score", part.score},
          {"part_max", part.max},
          {"open", tally_text(evidence.open)},
          {"hidden", tally_text(evidence.hidden)},
          {"is_by_teacher", part.is_by_teacher()},
          {"has_decisions", part.has_decisions()},
          {"automatic", part.is_by_teacher() && part.automatic
                            ? say({"page.automatic", {{"score", part.automatic->text()}}})
                            : ""},
          {"override", given ? View{{"reason", given->reason},
                                    {"points", given->points},
                                    {"is_stale", given->is_stale}}
                             : View()},
          {"items", std::move(items)},
          {"line_comments", std::move(comments)}};
}

const char* standing_of(const PartResult& part) {
  if (!part.score) {
    return "open";
  }
  return part.has_full_marks() ? "full" : *part.score == Points{} ? "none" : "some";
}

}  // namespace grader::pages
