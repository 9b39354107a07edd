#include "grader/output/pages/teacher_view.hpp"

#include <algorithm>
#include <functional>

#include "grader/feedback/check_facts.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/store/changes.hpp"
#include "grader/store/diff_lines.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

std::vector<SourceFile> files_of(const ClassPart& part, const StudentEvidence& evidence) {
  const auto found = std::ranges::find(evidence.exercises, part.exercise, &ExerciseEvidence::name);
  return found == evidence.exercises.end() ? std::vector<SourceFile>() : found->files();
}

/// A diff names a file as it was handed in, so the line's text tells which of `files` it is.
void mark_repair(const Repair& repair, const std::vector<SourceFile>& files, CodeNotes& notes) {
  for (const DiffChange& change : read_diff(repair.diff)) {
    const auto number = static_cast<std::size_t>(change.line);
    for (const SourceFile& file : files) {
      if (const auto lines = lines_of(file.text);
          !change.removed.empty() && number - 1 < lines.size() &&
          without_space(lines[number - 1]) == without_space(change.removed.front())) {
        notes[{file.name, number}].is_blamed = true;
      }
    }
  }
}

/// Marks the line at which a part starts, and those that its failures or its repair point at.
void mark_lines(const PartResult& result, const PartEvidence& part, const std::string& anchor,
                const std::vector<SourceFile>& files, CodeNotes& notes) {
  if (!files.empty()) {
    notes[start_of(part, files)].anchors.push_back(anchor);
  }
  if (result.repair) {
    mark_repair(*result.repair, files, notes);
  }
  for (const CheckEvidence& check : part.checks) {
    if (check.failure && check.failure->stopped) {
      blame(*check.failure->stopped, notes);
    }
  }
}

/// All that is said about the hand-in as a whole, each thing once.
std::vector<Message> notes_for_teacher(const DisclosedResult& shown) {
  const StudentResult& student = shown.student;
  std::vector<Message> notes;
  const auto add = [&](const Message& note) {
    if (std::ranges::count(notes, note) == 0) {
      notes.push_back(note);
    }
  };
  if (student.reason) {
    add(*student.reason);
  }
  if (student.previous) {
    add({"explain.previous", {{"mark", show_mark(*student.previous)}}});
  }
  for (const auto* messages : {&student.doubts, &student.notes, &shown.evidence.notes}) {
    std::ranges::for_each(*messages, add);
  }
  return notes;
}

}  // namespace

View teacher_view(const ClassResults& results, const StudentResult& student,
                  const StudentEvidence& evidence) {
  const DisclosedResult shown = disclose(student, evidence, Audience::teacher);
  CodeNotes lines = placed_comments(student);
  View::List parts;
  // If nothing was run or marked, the reason for that applies to every part.
  const bool has_parts = !evidence.exercises.empty() || student.score ||
                         std::ranges::any_of(student.parts, &PartResult::has_decisions);
  for (std::size_t i = 0; has_parts && i < student.parts.size(); ++i) {
    mark_lines(student.parts[i], evidence.parts.at(i), part_anchor(i),
               files_of(results.parts[i], evidence), lines);
    parts.push_back(combined(losses_view(student.parts[i], evidence.parts[i]),
                             marking_view(student.parts[i], shown.evidence.parts[i], i)));
  }
  return combined(total_view(results.assignment, shown, std::move(parts)),
                  {{"own_page", link_to(page_path(student.id))},
                   {"has_details", true},
                   {"by_teacher", say({"report.by_hand"})},
                   {"override_label", say({"teacher.override"})},
                   {"notes", prose_views(notes_for_teacher(shown))},
                   {"files", code_view(shown.evidence.sources, lines)}});
}

std::string teacher_part(const ClassResults& results, const StudentResult& student,
                         const StudentEvidence& evidence, std::size_t part) {
  const std::vector<SourceFile> files = files_of(results.parts.at(part), evidence);
  CodeNotes notes;
  mark_lines(student.parts.at(part), evidence.parts.at(part), part_anchor(part), files, notes);
  View view = losses_view(student.parts.at(part), evidence.parts[part]);
  return render("teacher_part", view.add("files", code_view(files, notes)));
}

std::string highlighted_code(const std::vector<SourceFile>& files) {
  return render("code", {{"files", code_view(files, {})}});
}

std::uint64_t hash_of_answers(const PartEvidence& part) {
  std::string facts;
  bool has_run = false;
  for (const CheckEvidence& check : part.checks) {
    facts += check.id + " " + std::to_string(hash_of_failure(check)) + "\n";
    has_run |= check.failure && was_run(check);
  }
  for (const RuleEvidence& rule : part.rules) {
    facts += rule.rule + " " + rule.message.key + " " + std::to_string(rule.penalty) + "\n";
    has_run |= rule.verdict == Verdict::rule_broken;
  }
  return has_run ? std::hash<std::string>()(facts) | 1U : 0;
}

}  // namespace grader::pages
