#include "grader/cli/check_export.hpp"

#include "grader/cli/delivery.hpp"
#include "grader/output/exports/account.hpp"
#include "grader/output/exports/export.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {

std::vector<Option> CheckExport::options() {
  return {{"--to", &format_, "FORMAT",
           "One of: " + join(exports::format_names(true), ", ") + "; a report for that system"},
          {"-o,--output", &output_, "FILE",
           "Where that report goes (default: standard output, or GitHub's step summary)"},
          visibility_option(options_),
          {"--overwrite", &options_.overwrite, "", "Replace a file that is no earlier report"}};
}

void CheckExport::validate(bool json) const {
  if (!options_.visibility.empty() && format_ != "gradescope") {
    throw InputError("--visibility applies only to --to gradescope");
  }
  if (!is_given()) {
    if (!output_.empty() || options_.overwrite) {
      throw InputError("-o and --overwrite need --to FORMAT");
    }
    return;
  }
  exports::format_named(format_, true);
  exports::gradescope_visibility(options_);
  if (json && (output_.empty() || format_ == "github")) {
    throw InputError("--json and --to " + format_ + " would both go to standard output");
  }
}

std::string CheckExport::write(const ClassResults& results, const fs::path& work,
                               bool public_only) const {
  exports::Options options = options_;
  options.public_only = public_only;
  options.work = fs::is_directory(work) ? work : work.parent_path();
  const exports::Export made = exports::format_named(format_, true).make(results, options);
  const bool has_log = !made.log.empty();
  const fs::path output = output_.empty() && has_log ? exports::step_summary() : fs::path(output_);
  if (!output.empty()) {
    exports::save(made, output, options);
  }
  if (has_log) {
    return made.log;
  }
  return output.empty()
             ? made.bytes
             : show_account(account_of(results, results.students.front(), options), options);
}

}  // namespace grader::cli
