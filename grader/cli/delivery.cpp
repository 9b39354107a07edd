#include "grader/cli/delivery.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/style.hpp"
#include "grader/output/exports/export.hpp"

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

}  // namespace

Option visibility_option(exports::Options& options) {
  return {"--visibility", &options.visibility, "visible|after_due_date|after_published",
          "Gradescope: when to show marks that rest on hidden checks (default: after_published)"};
}

void deliver(const exports::Export& made, const std::string& output,
             const exports::Options& options) {
  exports::save(made, output, options);
  fmt::print("{}{}{}\n", made.log, show(made.summary, ""),
             say({"export.wrote", {{"file", output}}}));
  std::fflush(stdout);  // Warnings come last, where a long list cannot push them out of sight.
  fmt::print(stderr, "{}", show(made.warnings, "warning: "));
}

}  // namespace grader::cli
