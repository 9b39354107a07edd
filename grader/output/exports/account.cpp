#include "grader/output/exports/account.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/store/disclosed_result.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports {
namespace {

constexpr std::size_t max_failures_shown = 3;

std::string joined(std::vector<std::string> pieces, std::string_view separator) {
  std::erase(pieces, "");
  return join(pieces, separator);
}

/// Empty if there are no checks, or no mark and no pass, where "0 of 2" would look like a zero.
std::string tally_text(const std::string& key, const CheckCount& tally, const PartResult& part) {
  return tally.checks == 0 || (!part.score && part.passed == 0)
             ? ""
             : checks_passed(key, tally.passed, tally.checks);
}

std::string show_failures(const DisclosedPart& part) {
  std::vector<std::string> paragraphs;
  paragraphs.reserve(part.problems.size());
  for (const Message& problem : part.problems) {
    paragraphs.push_back(wrapped(say(problem), 2));
  }
  const FailureList list = list_failures(part.failures, max_failures_shown);
  for (const FailureList::ShownFailure& entry : list.shown) {
    paragraphs.push_back(show_failure(*entry.check, Style()));
  }
  if (list.steps_left_out > 0) {
    paragraphs.push_back(wrapped(say(counted("page.more_failures", list.steps_left_out)), 2));
  }
  for (const Message& rule : part.broken_rules) {
    paragraphs.push_back(wrapped(say(rule), 2));
  }
  return join(paragraphs, "\n");
}

std::string show_remarks(const PartResult& result, const DisclosedPart& part) {
  std::string text = say_wrapped(part.rules_broken_in_hidden_checks, 2) +
                     say_wrapped(part.hidden_failures, 2) + say_wrapped(part.voided_groups, 2);
  if (result.overridden) {
    text += wrapped(say({"page.override"}) + " " + printable_line(result.overridden->reason), 2);
  }
  return text + say_wrapped(rubric_remarks(result), 2);
}

/// In a self-check, says what is wrong with the student's files. Other reasons for having no mark
/// are not shown, since they are written for the teacher and may name the teacher's files.
std::string show_doubt(const PartResult& result, const Options& options) {
  const bool is_theirs = options.work && is_from_intake(cause_of(result.reason));
  return is_theirs ? wrapped(say(*result.reason), 2) : "";
}

std::string verdict_text(const PartResult& result, const ClassPart& part) {
  if (result.overridden || (part.manual && result.score && !result.items.empty())) {
    return say({"page.by_teacher"});
  }
  if (!result.score) {
    return say({part.manual ? "summary.manual" : "page.standing.open"});
  }
  return result.verdict == Verdict::passed ? "" : words_for(result.verdict);
}

/// The first line of the exercise's own file that a message points at, or 0.
int blamed_line(const DisclosedPart& part, const ExerciseEvidence& exercise) {
  std::vector<Message> messages = part.problems;
  for (const CheckEvidence& check : part.failures) {
    messages.push_back(check.failure->stopped.value_or(Message{}));
    std::ranges::copy(check.failure->hints, std::back_inserter(messages));
  }
  const std::string start = exercise.sources.empty() ? "" : exercise.sources.front().name + ":";
  int line = 0;
  for (Message& message : messages) {
    if (const std::string& place = message.blanks["place"]; line == 0 && place.starts_with(start)) {
      std::from_chars(place.data() + start.size(), place.data() + place.size(), line);
    }
  }
  return line;
}

}  // namespace

std::vector<Message> rubric_remarks(const PartResult& part) {
  std::vector<Message> remarks;
  remarks.reserve(part.items.size() + part.comments.size());
  for (const AppliedItem& item : part.items) {
    remarks.push_back({"export.item", {{"points", signed_text(item.points)}, {"text", item.text}}});
  }
  for (const LineComment& comment : part.comments) {
    remarks.push_back(
        {comment.is_stale ? "export.stale_comment" : "export.line_comment",
         {{"file", comment.file}, {"line", std::to_string(comment.line)}, {"text", comment.text}}});
  }
  return remarks;
}

std::string PartAccount::details() const {
  return joined({failures, remarks}, "\n");
}

StudentAccount account_of(const ClassResults& results, const StudentResult& whole,
                          const Options& options) {
  const StudentEvidence evidence = results.evidence(whole);
  const auto [student, shown] = disclose(whole, evidence, Audience::student);
  StudentAccount account{.notes = say_wrapped(student.changes_to_total(), 0) +
                                  say_wrapped(shown.notes, 0)};
  account.notes += options.public_only ? wrapped(say({"summary.public_only"}), 0) : "";
  if (!student.score && !(options.public_only && student.status == Mark::Status::pending)) {
    account.no_mark = say({"page.no_mark." + name_of(student.status)});
  }
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    const PartResult& result = student.parts[i];
    const DisclosedPart& part = shown.parts.at(i);
    PartAccount told{.result = result,
                     .name = printable_line(result.name),
                     .remarks = show_remarks(result, part),
                     .public_summary = tally_text("summary.public_checks", part.open, result),
                     .failures = show_doubt(whole.parts[i], options) + show_failures(part),
                     .has_hidden = part.hidden.checks > 0};
    told.summary =
        joined({told.public_summary, tally_text("summary.hidden_checks", part.hidden, result),
                verdict_text(result, results.parts[i])},
               "; ");
    if (const auto exercise = std::ranges::find(evidence.exercises, results.parts[i].exercise,
                                                &ExerciseEvidence::name);
        exercise != evidence.exercises.end()) {
      told.file = exercise->file;
      told.line = blamed_line(part, *exercise);
    }
    account.parts.push_back(std::move(told));
  }
  return account;
}

std::string mark_text(const std::optional<Points>& score, Points max, const Options& options) {
  return score && !options.public_only ? fmt::format("{} / {}", score->text(), max.text()) : "";
}

std::string show_account(const StudentAccount& account, const Options& options) {
  std::string text;
  for (const PartAccount& part : account.parts) {
    const std::string details = part.details();
    text += joined({part.sign() + " " + part.name,
                    mark_text(part.result.score, part.result.max, options), part.summary},
                   "   ") +
            (details.empty() ? "\n" : "\n\n" + details + "\n");
  }
  return joined({text, wrapped(account.no_mark, 0) + account.notes},
                text.ends_with("\n\n") ? "" : "\n");
}

bool is_undecided(const ClassResults& results, const StudentResult& student) {
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    if (!student.parts[i].score && !results.parts[i].manual) {
      return student.status != Mark::Status::absent;
    }
  }
  return false;
}

void list_open_decisions(const StudentResult& student, const std::string& label, Notice& notice) {
  for (const Message& doubt : student.doubts) {
    if (is_about_decision(doubt)) {
      notice.students.push_back(label + ": " + say(doubt));
    }
  }
}

std::vector<Notice> undecided_students(const ClassResults& results, const Options& options) {
  Notice waiting{{"export.undecided"}};
  Notice doubtful{{"export.needs_decision"}};
  for (const StudentResult& student : results.students) {
    // A self-check needs no warning, since its report already tells the student.
    if (!options.work && is_undecided(results, student)) {
      waiting.students.push_back(student.label() + ": " + words_for(student.status));
    }
    list_open_decisions(student, student.label(), doubtful);
  }
  std::vector<Notice> notices;
  add_notices(notices, {doubtful, waiting});
  return notices;
}

}  // namespace grader::exports
