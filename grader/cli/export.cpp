#include <fmt/format.h>

#include <algorithm>

#include "grader/cli/delivery.hpp"
#include "grader/cli/open_results.hpp"
#include "grader/cli/threshold.hpp"
#include "grader/output/exports/export.hpp"
#include "grader/store/lookup.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

class ExportCommand : public Subcommand {
 public:
  Description describe() override {
    return {
        "export",
        "Write the marks for Moodle, Canvas, Gradescope or a CI system",
        "grader export results --to moodle --sheet worksheet.csv -o upload.csv",
        {results_argument(results_),
         {"--to", &format_, "FORMAT", "One of: " + join(exports::format_names(false), ", "), true},
         {"-o,--output", &output_, "PATH", "The file to write, and then upload", true},
         {"--sheet", &sheet_, "FILE", "Your own worksheet or gradebook, freshly downloaded"},
         {"--changed-only", &options_.changed_only, "",
          "Only the students whose mark is not the one on the sheet"},
         {"--absent-as-zero", &options_.absent_as_zero, "",
          "Give 0 to those who handed in nothing (default: no mark)"},
         {"--comments", &options_.comments, "",
          "Moodle: add each part's mark to the feedback comment"},
         {"--column", &options_.column, "NAME", "Canvas: the assignment's title or number"},
         {"--student", &student_, "STUDENT", "Gradescope, JUnit, GitHub: only this student"},
         visibility_option(options_),
         threshold_.option(),
         {"--overwrite", &options_.overwrite, "",
          "Replace a file, or a column of marks, that seems to be something else"}}};
  }

  Exit run() override {
    options_.sheet = sheet_;
    const exports::Format& format = exports::format_named(format_, false);
    reject_idle_options(format);
    Ledger ledger;
    ClassResults results = open_results(results_folder(results_), ledger);
    threshold_.validate(results.max);
    if (!student_.empty()) {
      results.students = {results.students.at(StudentIndex(ledger).search(student_))};
    }
    deliver(format.make(results, options_), output_, options_);
    return threshold_.enforce(results);
  }

 private:
  /// Rejects options that the format ignores, or the teacher would believe that they took effect.
  void reject_idle_options(const exports::Format& format) const {
    for (const auto& [name, is_given] : {std::pair{"--sheet", !sheet_.empty()},
                                         {"--changed-only", options_.changed_only},
                                         {"--absent-as-zero", options_.absent_as_zero},
                                         {"--comments", options_.comments},
                                         {"--column", !options_.column.empty()},
                                         {"--student", !student_.empty()},
                                         {"--visibility", !options_.visibility.empty()}}) {
      if (is_given && std::ranges::count(format.options, name) == 0) {
        throw InputError(fmt::format("{} does not apply to --to {}", name, format.name));
      }
    }
  }

  std::string results_;
  std::string format_;
  std::string output_;
  std::string sheet_;
  std::string student_;
  exports::Options options_;
  Threshold threshold_;
};

}  // namespace

std::unique_ptr<Subcommand> export_command() {
  return std::make_unique<ExportCommand>();
}

}  // namespace grader::cli
