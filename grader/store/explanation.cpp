#include "grader/store/explanation.hpp"

#include <fmt/format.h>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/disclosure.hpp"
#include "grader/feedback/failure.hpp"
#include "grader/store/changes.hpp"
#include "grader/store/diff_lines.hpp"
#include "grader/store/disclosed_result.hpp"
#include "grader/store/table.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_failures_shown = 10;  ///< For each part.

std::string show_provenance(const ClassResults& results, const StudentEvidence& evidence,
                            const Style& style) {
  constexpr std::size_t label_width = 13;
  const auto row = [&](const std::string& key, const std::string& value) {
    return value.empty()
               ? ""
               : style.faint(padded(say({key}), label_width)) + printable_line(value) + "\n";
  };
  std::string text =
      row("explain.assignment", results.assignment) + row("explain.tests", results.tests_version) +
      row("explain.compiler", evidence.compiler) + row("explain.interpreter", evidence.interpreter);
  for (const ExerciseEvidence& exercise : evidence.exercises) {
    text += row("explain.file", exercise.file) + row("explain.sha256", exercise.sha256) +
            say_wrapped(exercise.rescues, label_width) + say_wrapped(exercise.notes, label_width);
  }
  return text;
}

std::string show_heading(const PartResult& part, const Style& style) {
  std::string sign = style.notice("?");
  if (part.score) {
    sign = part.score == part.max ? style.good("✓") : style.bad("✗");
  }
  std::string text = fmt::format("{} {}: {}", sign, style.strong(printable_line(part.name)),
                                 show_mark({Mark::Status::pending, part.score, part.max}));
  if (part.checks > 0) {
    text +=
        say({"explain.checks",
             {{"passed", std::to_string(part.passed)}, {"checks", std::to_string(part.checks)}}});
  }
  return text + "\n";
}

std::string show_decisions(const PartResult& part) {
  std::string text;
  const auto add = [&](const Message& message, bool is_stale) {
    text += indented(say(message) + (is_stale ? " (" + say({"page.stale"}) + ")" : ""), 2);
  };
  if (const auto& given = part.overridden) {
    add({part.automatic ? "explain.overridden" : "explain.marked",
         {{"reason", given->reason}, {"automatic", show_score(part.automatic)}}},
        false);
  } else if (!part.items.empty() && part.automatic) {
    add({"page.automatic", {{"score", part.automatic->text()}}}, false);
  }
  for (const AppliedItem& item : part.items) {
    add({"explain.item", {{"points", signed_text(item.points)}, {"text", item.text}}},
        item.is_stale);
  }
  for (const LineComment& comment : part.comments) {
    add({"explain.comment",
         {{"file", comment.file}, {"line", std::to_string(comment.line)}, {"text", comment.text}}},
        comment.is_stale);
  }
  return text;
}

std::string show_repair(const StudentResult& student, const PartResult& part, const Style& style) {
  if (!part.repair) {
    return "";
  }
  const Repair& repair = *part.repair;
  std::string text =
      "\n" + style.notice(
                 wrapped(say({repair.is_accepted ? "teacher.repair.accepted" : "teacher.repair"}) +
                             ": " + say(repair_points(part)),
                         2));
  text += show_diff(repair.diff, style);
  return repair.is_accepted
             ? text
             : text + indented(say({"explain.accept", {{"command", accept_command(student)}}}), 2);
}

/// Whether the failure concerns the file, such as a compile error, and not this check's call.
bool is_about_the_file(const CheckEvidence& check) {
  return check.failure->stopped && had_nothing_to_run(check);
}

std::string show_failed(const CheckEvidence& check, const Style& style) {
  return style.faint(indented(say({check.step.hidden ? "explain.hidden" : "explain.public",
                                   {{"verdict", legend_for(check.verdict)}}}),
                              2)) +
         show_failure(check, style);
}

std::string show_details(const PartResult& part, const DisclosedPart& evidence,
                         const std::vector<CheckEvidence>& checks, bool list_all,
                         const Style& style) {
  std::vector<std::string> paragraphs;
  const auto add_once = [&](const Message& message) {
    if (auto text = wrapped(say(message), 2); std::ranges::count(paragraphs, text) == 0) {
      paragraphs.push_back(std::move(text));
    }
  };
  if (const auto& smallest = evidence.smallest) {
    paragraphs.push_back(style.notice(indented(say({"smallest.heading"}), 2)) +
                         show_failure(*smallest, style));
  }
  // Every failed check is listed on its own, even if several failed at the same step.
  const FailureList list =
      list_failures(evidence.failures, list_all ? checks.size() : max_failures_shown,
                    is_about_the_file, [](std::size_t i) { return std::to_string(i); });
  for (const FailureList::ShownFailure& entry : list.shown) {
    if (entry.is_about_file) {
      add_once(*entry.check->failure->stopped);
      std::ranges::for_each(entry.check->failure->hints, add_once);
    } else {
      paragraphs.push_back(show_failed(*entry.check, style));
    }
  }
  if (list.checks_left_out > 0) {
    add_once(counted("explain.more", list.checks_left_out));
  }
  std::ranges::for_each(evidence.voided_groups, add_once);
  if (evidence.weighting && !std::ranges::all_of(evidence.failures, is_about_the_file)) {
    add_once(*evidence.weighting);
  }
  std::ranges::for_each(evidence.broken_rules, add_once);
  if (part.reason) {
    add_once(*part.reason);
  }
  std::string passed;
  for (const CheckEvidence& check : checks) {
    if (list_all && !check.failure) {
      passed += fmt::format("  {} {}:{}  {}\n", style.good("✓"), printable_line(check.file),
                            check.step.line, printable_line(trim(check.step.call)));
    }
  }
  if (!passed.empty()) {
    paragraphs.push_back(passed);
  }
  return paragraphs.empty() ? "" : "\n" + join(paragraphs, "\n");
}

}  // namespace

std::string show_diff(const std::string& diff, const Style& style) {
  constexpr std::size_t max_line_bytes = 200;
  std::string text;
  for (const DiffChange& change : read_diff(diff)) {
    text += style.faint(fmt::format("  {}:{}", printable_line(change.file), change.line)) + "\n";
    for (const std::string& line : change.removed) {
      text += style.bad("  - " + abbreviate(printable_line(line), max_line_bytes)) + "\n";
    }
    for (const std::string& line : change.added) {
      text += style.good("  + " + abbreviate(printable_line(line), max_line_bytes)) + "\n";
    }
  }
  return text;
}

Message repair_points(const PartResult& part) {
  return {"teacher.repair.points",
          {{"automatic", show_score(part.automatic)},
           {"proposed", part.repair->proposed.text()},
           {"max", part.max.text()}}};
}

std::string accept_command(const StudentResult& student) {
  const bool is_plain = std::ranges::all_of(student.id, is_name_letter);
  return fmt::format("grader repair RESULTS --accept {}{}",
                     student.id.starts_with('-') ? "-- " : "",
                     is_plain ? student.id : shell_quoted(student.id));
}

std::string show_headline(const StudentResult& student) {
  return student.label() + ": " + show_mark({student.status, student.score, student.max});
}

std::string show_explanation(const ClassResults& results, const StudentResult& student,
                             bool list_all, const Style& style) {
  const StudentEvidence evidence = results.evidence(student);
  const Disclosed shown = disclose(evidence, Audience::teacher);
  std::string text = style.strong(show_headline(student)) + "\n";
  if (student.reason) {
    text += wrapped(say(*student.reason), 0);
  }
  if (student.previous) {
    text += say({"explain.previous", {{"mark", show_mark(*student.previous)}}}) + "\n";
  }
  if (const auto rounding = rounding_note(student)) {
    text += wrapped(say(*rounding), 0);
  }
  text += say_wrapped(student.changes_to_total(), 0) + say_wrapped(student.notes, 0) +
          style.notice(say_wrapped(student.doubts, 0)) + "\n" +
          show_provenance(results, evidence, style);
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    const PartResult& part = student.parts[i];
    // If nothing was run, the reason shown above applies to every part.
    if (!evidence.exercises.empty() || part.score) {
      const std::string decisions = show_decisions(part);
      text += "\n" + show_heading(part, style) +
              (decisions.empty() ? "" : style.notice(decisions)) +
              show_repair(student, part, style) +
              show_details(part, shown.parts.at(i), evidence.parts.at(i).checks, list_all, style);
    }
  }
  if (!evidence.failed_examples.empty()) {
    text += "\n" + say({"explain.examples"}) + "\n";
    for (const CheckEvidence& example : shown.failed_examples) {
      text += "\n" + show_failure(example, style);
    }
  }
  return text;
}

}  // namespace grader
