#include "grader/output/pages/student_view.hpp"

#include <algorithm>
#include <map>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/code_view.hpp"
#include "grader/output/pages/failure_view.hpp"
#include "grader/output/pages/marking_view.hpp"
#include "grader/output/pages/prose_view.hpp"
#include "grader/output/pages/repair_view.hpp"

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
  View view = failures_view(evidence.failures);
  add_marking(view, part, evidence, index);
  view.add("has_details", has_decisions(part) || !remarks.empty() || !evidence.problems.empty() ||
                              !evidence.failures.empty())
      .add("repair", repair_view(part))
      .add("smallest", evidence.smallest ? failure_view(*evidence.smallest) : View(false))
      .add("problems", prose_views(evidence.problems))
      .add("remarks", std::move(remarks));
  return view;
}

std::map<CodeLine, LineNotes> blamed_lines(const Disclosed& evidence) {
  std::map<CodeLine, LineNotes> lines;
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
  auto lines = blamed_lines(evidence);
  place_comments(student, lines);
  View view = total_view(assignment, shown, std::move(parts));
  view.add("no_mark", student.score ? "" : say({"page.no_mark." + name_of(student.status)}))
      .add("by_teacher", say({"page.by_teacher"}))
      .add("override_label", say({"page.override"}))
      .add("notes", prose_views(untold_notes(evidence)))
      .add("has_sources", !evidence.sources.empty())
      .add("files", code_view(evidence.sources, lines));
  return view;
}

}  // namespace grader::pages
