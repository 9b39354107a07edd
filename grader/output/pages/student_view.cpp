#include <algorithm>

#include "grader/output/pages/views.hpp"

namespace grader::pages {
namespace {

View::List remarks_on(const PartResult& part, const DisclosedPart& evidence) {
  std::vector<Message> remarks;
  for (const auto* messages : {&evidence.broken_rules, &evidence.rules_broken_in_hidden_checks,
                               &evidence.hidden_failures, &evidence.voided_groups}) {
    remarks.insert(remarks.end(), messages->begin(), messages->end());
  }
  if (evidence.weighting && evidence.problems.empty() && part.score && part.passed < part.checks) {
    remarks.push_back(*evidence.weighting);
  }
  return prose_views(remarks);
}

View part_view(std::size_t index, const PartResult& part, const DisclosedPart& evidence) {
  View::List remarks = remarks_on(part, evidence);
  const bool has_details = part.has_decisions() || !remarks.empty() || !evidence.problems.empty() ||
                           !evidence.failures.empty();
  return combined(combined(marking_view(part, evidence, index), failures_view(evidence.failures)),
                  {{"has_details", has_details},
                   {"repair", repair_view(part)},
                   {"smallest", evidence.smallest ? failure_view(*evidence.smallest) : View()},
                   {"problems", prose_views(evidence.problems)},
                   {"remarks", std::move(remarks)}});
}

CodeNotes with_blame(const Disclosed& evidence, CodeNotes lines) {
  const auto add = [&](const Message& message) { blame(message, lines); };
  std::ranges::for_each(evidence.notes, add);
  for (const DisclosedPart& part : evidence.parts) {
    std::ranges::for_each(part.problems, add);
    for (const CheckEvidence& check : part.failures) {
      add(check.failure->stopped.value_or(Message{}));
    }
  }
  return lines;
}

/// The notes, less those that a part already shows as a problem, such as a compile error.
std::vector<Message> untold_notes(const Disclosed& evidence) {
  std::vector<Message> notes = evidence.notes;
  for (const DisclosedPart& part : evidence.parts) {
    std::erase_if(notes, [&](const Message& note) {
      return !note.blanks.empty() && std::ranges::any_of(part.problems, [&](const Message& told) {
        return told.blanks == note.blanks;
      });
    });
  }
  return notes;
}

}  // namespace

View student_view(const std::string& assignment, const DisclosedResult& shown) {
  const auto& [student, evidence] = shown;
  const bool was_judged =
      student.status == Mark::Status::graded || student.status == Mark::Status::pending;
  View::List parts;
  for (std::size_t i = 0; was_judged && i < student.parts.size(); ++i) {
    parts.push_back(part_view(i, student.parts[i], evidence.parts.at(i)));
  }
  return combined(
      total_view(assignment, shown, std::move(parts)),
      {{"no_mark", student.score ? "" : say({"page.no_mark." + name_of(student.status)})},
       {"by_teacher", say({"page.by_teacher"})},
       {"override_label", say({"page.override"})},
       {"notes", prose_views(untold_notes(evidence))},
       {"has_sources", !evidence.sources.empty()},
       {"files", code_view(evidence.sources, with_blame(evidence, placed_comments(student)))}});
}

}  // namespace grader::pages
