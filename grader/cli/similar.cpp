#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/cli/open_results.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/tools/similar/findings.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"

namespace grader::cli {
namespace {

/// Throws InputError unless the page can be written there without loss.
void require_room_for_page(const fs::path& page) {
  if (is_there(page) && (!fs::is_regular_file(page) ||
                         (!fs::is_empty(page) && !similar::is_findings_page(text_if_any(page))))) {
    throw InputError(page, "is in the way of the page; move it, or name another file with -o");
  }
  if (::access(fs::absolute(page).parent_path().c_str(), W_OK | X_OK) != 0) {
    throw InputError(page, "cannot write the page here; name another file with -o");
  }
}

class SimilarCommand : public Subcommand {
 public:
  Description describe() override {
    return {"similar",
            "Find the students whose code is unusually alike, and show the evidence",
            "grader similar results --against last-year",
            {{"PATH", &path_, "", "The folder that grade wrote, or a class's submissions", true},
             {"--ignore", &origins_.ignored, "DIR", "Code that anybody may use; may be repeated"},
             {"--against", &origins_.against, "PATH",
              "An earlier class or public solutions to compare with; may be repeated"},
             {"--json", &json_, "", "Print the pairs as JSON; write the page only with -o"},
             {"-o,--output", &output_, "FILE",
              "The page (default: similar.html, in PATH if that holds results)"},
             {"--student", &options_.student, "ID", "Show only this student's pairs"},
             {"--roster", &roster_, "FILE", "A CSV file of the class, which gives its groups"},
             {"-j,--jobs", &jobs_, "N", "Threads (default: one for each usable CPU)"}}};
  }

  Exit run() override {
    const bool has_results = similar::holds_results(path_);
    if (has_results) {
      Ledger ledger;
      open_results(results_folder(path_), ledger);  // For its errors and warnings.
      options_.results = path_;
    }
    // The report links to the page of the whole class, which one student's must not replace.
    const bool is_linked = has_results && output_.empty() && options_.student.empty();
    const fs::path page =
        output_.empty() ? fs::path(is_linked ? path_ : "") / default_name() : fs::path(output_);
    options_.has_evidence = !json_ || !output_.empty();
    if (options_.has_evidence) {
      require_room_for_page(page);
    }
    origins_.path = path_;
    origins_.roster = roster_;
    origins_.page = page;
    options_.jobs = static_cast<std::size_t>(jobs_);

    const similar::CollectedCode collection = similar::collect(origins_);
    print_warnings(collection.warnings);
    const auto findings = similar::compare(collection, options_);
    if (options_.has_evidence) {
      replace_file(page, similar::findings_page(collection, findings));
      if (is_linked) {
        link_from_report();
      }
    }
    if (!json_) {
      fmt::print("{}{}\n", similar::findings_text(findings, Style::of(STDOUT_FILENO)),
                 say({"similar.where", {{"page", page}}}));
      return Exit::done;
    }
    for (const similar::ExerciseFindings& found : findings) {
      if (const std::string name = found.heading(); !found.ranking.can_tell) {
        print_warnings(
            {{"similar.about",
              {{"name", name.empty() ? collection.title : name}, {"summary", found.summary()}}}});
      }
    }
    fmt::print("{}", similar::findings_json(findings));
    return Exit::done;
  }

 private:
  std::string default_name() const {
    std::string id = options_.student;
    std::ranges::replace(id, '/', '-');
    return id.empty() ? similar_file : "similar-" + id + ".html";
  }

  /// Publishing writes nothing unless the report is out of date, as it is if it lacks the link.
  void link_from_report() const {
    const ResultsFolder folder = results_folder(path_);
    const Descriptor lock = folder.lock_for_publishing();
    const Ledger ledger = folder.ledger();
    print_warnings(
        folder.publish(ledger, folder.overrides(ledger), ResultsFolder::Occasion::overrides)
            .warnings);
  }

  std::string path_;
  std::string output_;
  std::string roster_;
  bool json_ = false;
  int jobs_ = static_cast<int>(usable_cpus());
  similar::Origins origins_;
  similar::FindingOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> similar_command() {
  return std::make_unique<SimilarCommand>();
}

}  // namespace grader::cli
