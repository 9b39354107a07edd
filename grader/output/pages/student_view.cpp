#include "grader/output/pages/student_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/output/pages/code_view.hpp"
#include "grader/output/pages/failure_view.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/wording.hpp"

namespace grader::pages {
namespace {

constexpr std::size_t max_failures = 10;

View::List sentence_list(const std::vector<Message>& messages) {
  View::List sentences;
  for (const Message& message : messages) {
    sentences.emplace_back(say(message));
  }
  return sentences;
}

/// Shows each failed step once, with a count of the later checks that needed its result.
View failures_view(const std::vector<CheckEvidence>& failures) {
  const FailureList list = list_failures(failures, max_failures);
  View::List shown;
  for (const FailureList::Entry& entry : list.shown) {
    shown.push_back(failure_view(*entry.check));
    shown.back().add("dependents",
                     entry.dependents > 0 ? counted("page.dependents", entry.dependents) : "");
  }
  const std::size_t left_out = list.steps_left_out;
  View view{{"more_failures", left_out > 0 ? counted("page.more_failures", left_out) : ""}};
  view.add("failures", std::move(shown));
  return view;
}

std::string tally_text(const CheckCount& tally) {
  return tally.checks == 0 ? "" : some_of("page.some_of", tally.passed, tally.checks);
}

View::List remarks_on(const PartResult& part, const DisclosedPart& evidence, bool shows_hidden) {
  View::List remarks = sentence_list(evidence.broken_rules);
  for (const Message& rule : evidence.rules_broken_in_hidden_checks) {
    remarks.emplace_back(say(rule));
  }
  const std::size_t unseen = shows_hidden ? 0 : evidence.hidden.checks - evidence.hidden.passed;
  if (unseen > 0 && evidence.problems.empty() && part.verdict != Verdict::pending) {
    remarks.emplace_back(counted("page.hidden_failed", unseen));
  }
  if (evidence.passed_in_vain > 0) {
    remarks.emplace_back(
        say({"failure.group", {{"count", std::to_string(evidence.passed_in_vain)}}}));
  }
  if (evidence.weighting && evidence.problems.empty() && part.passed < part.checks) {
    remarks.emplace_back(say(*evidence.weighting));
  }
  return remarks;
}

View override_view(const std::optional<PartOverride>& overridden) {
  if (!overridden) {
    return false;
  }
  const auto& automatic = overridden->automatic;
  return {{"reason", overridden->reason},
          {"automatic", automatic ? say({"page.automatic", {{"score", automatic->text()}}}) : ""}};
}

View part_view(std::size_t index, const PartResult& part, const DisclosedPart& evidence,
               bool shows_hidden) {
  View::List remarks = remarks_on(part, evidence, shows_hidden);
  const char* standing = standing_of(part);
  View view = failures_view(evidence.failures);
  view.add("anchor", part_anchor(index))
      .add("part", part.name_for_students())
      .add("standing", standing)
      .add("standing_words", say({fmt::format("page.standing.{}", standing)}))
      .add("part_score", part.score ? part.score->text() : "")
      .add("part_max", part.max.text())
      .add("open", tally_text(evidence.open))
      .add("hidden", tally_text(evidence.hidden))
      .add("override", override_view(part.overridden))
      .add("has_details", part.overridden || !remarks.empty() || !evidence.problems.empty() ||
                              !evidence.failures.empty())
      .add("smallest", evidence.smallest ? failure_view(*evidence.smallest) : View(false))
      .add("problems", sentence_list(evidence.problems))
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

View student_view(const std::string& assignment, const StudentResult& student,
                  const Disclosed& evidence) {
  const bool was_judged =
      student.status == Mark::Status::graded || student.status == Mark::Status::pending;
  View::List parts;
  for (std::size_t i = 0; was_judged && i < student.parts.size(); ++i) {
    parts.push_back(part_view(i, student.parts[i], evidence.parts.at(i), evidence.shows_hidden));
  }
  const auto has_hidden = [](const DisclosedPart& part) { return part.hidden.checks > 0; };

  // The reason for a missing mark is written for the teacher, and may name their files.
  View view{{"assignment", assignment},
            {"student", student.name_or_id()},
            {"id", student.name.empty() ? "" : student.id},
            {"score", student.score ? student.score->text() : ""},
            {"max", student.max.text()},
            {"no_mark", student.score ? "" : say({"page.no_mark." + name_of(student.status)})},
            {"has_parts", !parts.empty()},
            {"has_hidden", std::ranges::any_of(evidence.parts, has_hidden)},
            {"notes", sentence_list(untold_notes(evidence))},
            {"has_sources", !evidence.sources.empty()}};
  view.add("parts", std::move(parts))
      .add("examples",
           evidence.failed_examples.empty() ? View() : failures_view(evidence.failed_examples))
      .add("files", code_view(evidence.sources, blamed_lines(evidence)));
  return view;
}

}  // namespace grader::pages
