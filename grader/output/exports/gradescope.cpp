#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/exports/account.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"

// Gradescope knows no pending mark: it adds up whatever scores a file has. So while a mark is
// undecided, the file has no score anywhere, which Gradescope takes for the autograder's failure.

namespace grader::exports {
namespace {

using Json = nlohmann::ordered_json;

double number(Points points) {
  return static_cast<double>(points.hundredths) / 100;
}

/// The total for Gradescope. A manual part is a separate question there, so it earns nothing here.
std::optional<Points> total_of(const ClassResults& results, const StudentResult& student,
                               const Options& options) {
  if (options.public_only) {
    return std::nullopt;
  }
  if (student.status == Mark::Status::absent && options.absent_as_zero) {
    return Points{};
  }
  if (student.status != Mark::Status::pending || is_undecided(results, student)) {
    return student.score;
  }
  Fraction possible = student.possible;
  for (const PartResult& part : student.parts) {
    possible = part.score ? possible : possible - Fraction(part.max);
  }
  // The parts' maximums are rounded, so `possible` may be a hair under what full marks earn.
  return rounded(student.earned, std::max(possible, student.earned));
}

Json test_of(const std::string& name, const std::string& summary, const std::string& details,
             const std::string& visibility) {
  return {{"name", name},
          {"output", summary + (summary.empty() || details.empty() ? "" : "\n\n") + details},
          {"visibility", visibility}};
}

const char* status_of(bool passed) {
  return passed ? "passed" : "failed";
}

void add_tests(Json& tests, const PartAccount& part, bool is_scored, const Options& options) {
  if (part.has_hidden && !(part.public_summary.empty() && part.failures.empty())) {
    tests.push_back(test_of(say({"gradescope.public", {{"part", part.name}}}), part.public_summary,
                            part.failures, "visible"));
    if (part.result.score) {
      tests.back()["status"] = status_of(part.failures.empty());
    }
  }
  Json test = part.has_hidden
                  ? test_of(part.name, part.summary, part.remarks, gradescope_visibility(options))
                  : test_of(part.name, part.summary, part.details(), "visible");
  if (const auto& score = part.result.score) {
    test["status"] = status_of(!part.has_failed());
    if (is_scored) {
      test["score"] = number(*score);
      test["max_score"] = number(part.result.max);
    }
  }
  tests.push_back(std::move(test));
}

std::string results_of(const ClassResults& results, const StudentResult& student,
                       const Options& options) {
  const StudentAccount account = account_of(results, student, options);
  const auto total = total_of(results, student, options);
  // Gradescope treats output as HTML unless its format is set to text.
  Json json = {{"output_format", "text"},
               {"test_output_format", "text"},
               {"test_name_format", "text"},
               {"stdout_visibility", "hidden"}};
  if (total) {
    json["score"] = number(*total);
  }
  const bool says_why =
      !account.no_mark.empty() && (!total || student.status == Mark::Status::absent);
  json["output"] = (says_why ? account.no_mark + "\n" : "") + account.notes;
  json["tests"] = Json::array();
  for (const PartAccount& part : account.parts) {
    add_tests(json["tests"], part, total.has_value(), options);
  }
  return json_text(json);
}

}  // namespace

std::string gradescope_visibility(const Options& options) {
  const std::string& when = options.visibility;
  if (!when.empty() && when != "visible" && when != "after_due_date" && when != "after_published") {
    throw InputError(fmt::format(
        "--visibility: \"{}\" is not one of visible, after_due_date and after_published", when));
  }
  return when.empty() ? "after_published" : when;
}

Export gradescope_results(const ClassResults& results, const Options& options) {
  gradescope_visibility(options);
  Export made{.signature = "\"stdout_visibility\"",
              .warnings = undecided_students(results, options)};
  if (results.students.size() == 1) {
    made.bytes = results_of(results, results.students.front(), options);
    return made;
  }
  for (const StudentResult& student : results.students) {
    const std::filesystem::path page = pages::page_path(student.id);
    made.files[page.stem().string() + ".json"] = results_of(results, student, options);
  }
  return made;
}

}  // namespace grader::exports
