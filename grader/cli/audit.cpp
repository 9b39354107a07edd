#include <fmt/format.h>
#include <unistd.h>

#include "grader/cli/judging.hpp"
#include "grader/loading/load.hpp"
#include "grader/tools/audit/audit.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"

namespace grader::cli {
namespace {

/// Creates the folder for --keep-mutants. Call this before the audit, so that an error comes early.
void make_empty_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw InputError(folder, "cannot be made a folder: " + error.message());
  }
  if (!list_folder(folder).empty()) {
    throw InputError(folder, "the mutants need a new or empty folder");
  }
}

class AuditCommand : public Subcommand {
 public:
  Description describe() override {
    return {"audit",
            "Find the holes in an assignment's checks: wrong solutions that would get full marks",
            "grader audit exam",
            {assignment_argument(assignment_),
             {"--json", &json_, "", "Print the findings as JSON"},
             {"--public", &public_only_, "", "Count only the public checks"},
             {"--keep-mutants", &mutants_folder_, "DIR", "Write the mutants there, as submissions"},
             {"--runs", &runs_, "N", "How often to run each reference (default: 5)"},
             {"-j,--jobs", &jobs_, "N", "Solutions at a time (default: one for each CPU)"},
             judging_.cache_option(),
             judging_.python_option()}};
  }

  Exit run() override {
    const Assignment assignment = load_assignment(assignment_);
    if (!mutants_folder_.empty()) {
      make_empty_folder(mutants_folder_);
    }
    audit::AuditOptions options{judging_.for_own_code(), static_cast<std::size_t>(jobs_),
                                static_cast<std::size_t>(runs_)};
    options.judging.public_only = public_only_;
    const audit::Audit found = audit::run_audit(assignment, options);
    fmt::print("{}", json_ ? audit_json(found) : audit_text(found, Style::of(STDOUT_FILENO)));
    if (!mutants_folder_.empty()) {
      write_mutants(found, mutants_folder_);
    }
    return Exit::done;
  }

 private:
  std::string assignment_;
  bool json_ = false;
  bool public_only_ = false;
  std::string mutants_folder_;
  int runs_ = static_cast<int>(audit::AuditOptions().runs);
  int jobs_ = static_cast<int>(usable_cpus());
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> audit_command() {
  return std::make_unique<AuditCommand>();
}

}  // namespace grader::cli
