#include <fmt/format.h>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/exports/account.hpp"
#include "grader/output/exports/markdown.hpp"
#include "grader/output/exports/workflow.hpp"
#include "grader/util/unicode.hpp"

// The summary shows one student's failures, or a table of marks for a whole class.

namespace grader::exports {
namespace {

using workflow::Annotation;

/// GitHub discards a summary of over 1 MiB. This limit leaves room for the step's other commands.
constexpr std::size_t max_summary_bytes = 900'000;

constexpr std::string_view signature = "<!-- grader -->";

/// A summary that grows by whole pieces while they fit, so it is never cut inside a code block.
class Summary {
 public:
  Summary(const std::string& assignment, const std::string& mark)
      : text_(fmt::format("{}\n### {}{}{}\n\n", signature, markdown::code(assignment),
                          mark.empty() ? "" : ": ", mark)) {}

  void add(const std::string& piece) {
    is_cut_ = is_cut_ || text_.size() + piece.size() > max_summary_bytes;
    text_ += is_cut_ ? "" : piece;
  }

  std::string text() const { return is_cut_ ? text_ + "\n" + say({"github.cut"}) + "\n" : text_; }

 private:
  std::string text_;
  bool is_cut_ = false;
};

std::vector<Annotation> annotations_of(const StudentAccount& account, const StudentResult& student,
                                       const Options& options) {
  std::vector<Annotation> annotations;
  if (!account.no_mark.empty()) {
    annotations.push_back({.is_error = student.status == Mark::Status::not_graded,
                           .title = words_for(student.status),
                           .message = account.no_mark});
  }
  for (const PartAccount& part : account.parts) {
    if (part.has_failed()) {
      annotations.push_back({.is_error = true,
                             .title = part.name,
                             .message = part.summary + "\n\n" + part.details(),
                             .file = options.work && !part.file.empty() ? *options.work / part.file
                                                                        : std::filesystem::path(),
                             .line = part.line});
    }
  }
  return annotations;
}

Export for_student(const ClassResults& results, const Options& options) {
  const StudentResult& student = results.students.front();
  const StudentAccount account = account_of(results, student, options);
  Summary summary(results.assignment, mark_text(student.score, student.max, options));
  summary.add(account.no_mark.empty() ? "" : account.no_mark + "\n\n");
  const auto columns = [&](std::vector<std::string> cells) {
    cells.resize(cells.size() - (options.public_only ? 1 : 0));
    return cells;
  };
  summary.add(markdown::table_head(
      columns({"", say({"page.part"}), say({"page.checks"}), say({"page.mark"})})));
  for (const PartAccount& part : account.parts) {
    summary.add(markdown::row(columns({part.sign(), markdown::code(part.name), part.summary,
                                       mark_text(part.result.score, part.result.max, options)})));
  }
  summary.add("\n");
  for (const PartAccount& part : account.parts) {
    if (const std::string details = part.details(); !details.empty()) {
      summary.add(
          fmt::format("#### {}\n\n{}", markdown::code(part.name), markdown::block(details)));
    }
  }
  summary.add(markdown::block(account.notes));
  return {.bytes = summary.text(),
          .log = workflow::as_text(show_account(account, options)) +
                 workflow::annotate(annotations_of(account, student, options))};
}

Export for_class(const ClassResults& results, const Options& options) {
  Summary summary(results.assignment, "");
  std::vector<std::string> head = {say({"table.student"}), say({"table.total"})};
  for (const ClassPart& part : results.parts) {
    head.push_back(markdown::code(part.name));
  }
  summary.add(markdown::table_head(head));
  std::vector<Annotation> annotations;
  for (const StudentResult& student : results.students) {
    std::vector<std::string> cells = {
        markdown::code(student.label()),
        student.score ? mark_text(student.score, student.max, options) : words_for(student.status)};
    for (const PartResult& part : student.parts) {
      const bool says_why = part.score && !part.overridden && part.verdict != Verdict::passed;
      cells.push_back((part.score ? part.score->text() : "–") +
                      (says_why ? " (" + words_for(part.verdict) + ")" : ""));
    }
    summary.add(markdown::row(cells));
    if (is_undecided(results, student)) {
      annotations.push_back({.is_error = student.status == Mark::Status::not_graded,
                             .title = words_for(student.status),
                             .message = student.label()});
    }
  }
  return {.bytes = summary.text(),
          .log = say(counted("github.class", results.students.size())) + "\n" +
                 workflow::annotate(annotations)};
}

}  // namespace

Export github_summary(const ClassResults& results, const Options& options) {
  Export made =
      results.students.size() == 1 ? for_student(results, options) : for_class(results, options);
  made.signature = signature;
  return made;
}

}  // namespace grader::exports
