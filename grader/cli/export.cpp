#include "grader/exports/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "grader/cli/open_results.hpp"
#include "grader/exports/destination.hpp"
#include "grader/report/catalogue.hpp"
#include "grader/report/style.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

std::string show(const std::vector<exports::Notice>& notices, const std::string& prefix) {
  std::string text;
  for (exports::Notice notice : notices) {
    notice.headline.blanks.emplace("count", std::to_string(notice.students.size()));
    text += wrapped(prefix + say(notice.headline), 0);
    for (const auto& student : notice.students) {
      text += "  " + student + "\n";
    }
  }
  return text;
}

class ExportCommand : public Command {
 public:
  Description describe() override {
    std::vector<std::string> formats;
    for (const exports::Format& format : exports::formats()) {
      formats.emplace_back(format.name);
    }
    return {"export",
            "Write the marks for Moodle or Canvas",
            "grader export results --to moodle --sheet worksheet.csv -o upload.csv",
            {results_argument(results_),
             {"--to", &format_, "FORMAT", "One of: " + join(formats, ", "), true},
             {"-o,--output", &output_, "PATH", "The file to write, and then upload", true},
             {"--sheet", &sheet_, "FILE", "Your own worksheet or gradebook, freshly downloaded"},
             {"--changed-only", &options_.changed_only, "",
              "Only the students whose mark is not the one on the sheet"},
             {"--absent-as-zero", &options_.absent_as_zero, "",
              "Give 0 to those who handed in nothing (default: no mark)"},
             {"--comments", &options_.comments, "",
              "Moodle: add each part's mark to the feedback comment"},
             {"--column", &options_.column, "NAME", "Canvas: the assignment's title or number"},
             {"--overwrite", &options_.overwrite, "",
              "Replace a file, or a column of marks, that seems to be something else"}}};
  }

  Exit run() override {
    options_.sheet = sheet_;
    const exports::Format& format = exports::format_named(format_);
    reject_idle_options(format);
    const exports::Export made = format.make(open_results(results_), options_);
    exports::save(made, output_, options_);
    fmt::print("{}{}\n", show(made.summary, ""), say({"export.wrote", {{"file", output_}}}));
    std::fflush(stdout);  // Warnings come last, where a long list cannot push them out of sight.
    fmt::print(stderr, "{}", show(made.warnings, "warning: "));
    return Exit::done;
  }

 private:
  /// An option that did nothing would leave the teacher believing that it had.
  void reject_idle_options(const exports::Format& format) const {
    for (const auto& [name, is_given] : {std::pair{"--sheet", !sheet_.empty()},
                                         {"--changed-only", options_.changed_only},
                                         {"--absent-as-zero", options_.absent_as_zero},
                                         {"--comments", options_.comments},
                                         {"--column", !options_.column.empty()}}) {
      if (is_given && std::ranges::count(format.options, name) == 0) {
        throw InputError(fmt::format("{} does not apply to --to {}", name, format.name));
      }
    }
  }

  std::string results_;
  std::string format_;
  std::string output_;
  std::string sheet_;
  exports::Options options_;
};

}  // namespace

std::unique_ptr<Command> export_command() {
  return std::make_unique<ExportCommand>();
}

}  // namespace grader::cli
