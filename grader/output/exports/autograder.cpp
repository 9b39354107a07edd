#include <fmt/format.h>
#include <gnu/libc-version.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/exports/export.hpp"
#include "grader/output/exports/own_results.hpp"
#include "grader/output/exports/payload.hpp"
#include "grader/output/exports/zip.hpp"
#include "grader/run/check_kind.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports {
namespace {

// Gradescope's image installs the GCC version that built the grader, so the harness will link.
#ifdef _GLIBCXX_RELEASE
constexpr int our_gcc = _GLIBCXX_RELEASE;
#else
constexpr int our_gcc = 12;
#endif

bool has_validator(const Assignment& assignment) {
  return std::ranges::any_of(assignment.exercises, &Exercise::has_secret_code);
}

std::string settings_for(const Assignment& assignment, const Options& options) {
  std::vector<std::string> libraries = assignment.libraries();
  std::ranges::transform(libraries, libraries.begin(), shell_quoted);
  std::vector<std::string> packages;
  for (const CheckKind* kind : all_check_kinds()) {
    std::ranges::copy(kind->packages(assignment), std::back_inserter(packages));
  }
  return fmt::format(
      "gcc={}\npackages=({})\nlibraries=({})\nlang={}\nvisibility={}\nhas_validator={}\n", our_gcc,
      join(packages, " "), join(libraries, " "), shell_quoted(language()),
      gradescope_visibility(options), has_validator(assignment));
}

/// The text of assignment.json. setup.sh needs a second version, with the reference, to verify it.
std::string assignment_file(const Assignment& assignment, bool with_reference) {
  auto json = load_ordered_json(assignment.folder / "assignment.json");
  json.erase("reference");
  json.erase("late");  // It names students, and Gradescope has its own deadlines.
  if (with_reference) {
    json["reference"] = "../reference";
  }
  return json_text(json);
}

void add_all(ZipWriter& zip, const fs::path& folder, const Payload& payload) {
  constexpr std::size_t max_bytes = std::size_t{1} << 30;
  for (const auto& [name, file] : payload) {
    zip.add(folder / name, read_file(file, max_bytes));
  }
}

Payload by_name(const std::vector<fs::path>& files) {
  Payload payload;
  for (const fs::path& file : files) {
    if (!payload.emplace(file.filename(), file).second) {
      throw InputError(file, "the zip would hold two files of this name; rename one of them");
    }
  }
  return payload;
}

std::vector<Notice> warnings_for(const Assignment& assignment, bool has_reference) {
  std::vector<Notice> warnings;
  // Ubuntu 22.04 has GCC 12 and glibc 2.35, which lacks functions that code built on 2.38 calls.
  if (our_gcc > 12 || ::strverscmp(::gnu_get_libc_version(), "2.38") >= 0) {
    warnings.push_back({{"gradescope.too_new", {{"gcc", std::to_string(our_gcc)}}}});
  }
  if (!has_reference) {
    warnings.push_back({{"gradescope.no_reference"}});
  }
  if (has_validator(assignment)) {
    warnings.push_back({{"gradescope.validator"}});
  }
  for (const Part& part : assignment.parts) {
    if (part.manual) {
      warnings.push_back({{"gradescope.manual", {{"part", part.name}}}});
    }
  }
  return warnings;
}

Points automatic_points(const Assignment& assignment) {
  Fraction sum;
  for (const Part& part : assignment.parts) {
    sum = part.manual ? sum : sum + Fraction(part.points);
  }
  return sum.nearest();
}

}  // namespace

Export gradescope_autograder(const Assignment& assignment, const std::vector<fs::path>& extras,
                             const Options& options) {
  const Payload reference = reference_of(assignment);
  ZipWriter zip;
  for (const std::string script : {"run_autograder", "setup.sh"}) {
    zip.add(script, read_file(resource("exports/autograder") / script), true);
  }
  zip.add("settings.sh", settings_for(assignment, options));
  zip.add("not_graded.json", gradescope_results(ungraded_results(assignment, ""), options).bytes);
  zip.add("assignment/assignment.json", assignment_file(assignment, false));
  if (!reference.empty()) {
    zip.add("with_reference.json", assignment_file(assignment, true));
  }
  add_all(zip, "assignment", tests_of(assignment));
  add_all(zip, "reference", reference);
  add_all(zip, "extra", by_name(extras));
  add_all(zip, "grader", this_program());
  return {zip.finish(),
          "run_autograder",
          warnings_for(assignment, !reference.empty()),
          {{{"gradescope.upload", {{"points", automatic_points(assignment).text()}}}}}};
}

}  // namespace grader::exports
