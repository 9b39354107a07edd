#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/assignment/case_file.hpp"
#include "grader/assignment/draft.hpp"
#include "grader/cli/import_draft.hpp"
#include "grader/cli/judging.hpp"
#include "grader/judge/recording.hpp"
#include "grader/lang/python/interpreter.hpp"
#include "grader/loading/load.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/run/check_kind.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

/// Tries each interpreter until one can run the importer on these files. Throws Fault if none can.
sandbox::Finished run_importer(std::vector<std::string> arguments, const fs::path& chosen) {
  arguments.insert(arguments.begin(), {"-I", "-B", resource("importer")});
  std::string complaint = "importing needs Python 3.11 or later, and python3 was not found";
  for (const auto& interpreter : python::find_interpreters(chosen)) {
    auto finished = sandbox::run_trusted(interpreter, arguments);
    if (finished.ending.reason == sandbox::Ending::Reason::exited &&
        (finished.ending.code == 0 || finished.ending.code == 2)) {
      return finished;
    }
    complaint = trim(finished.err);
  }
  throw Fault(complaint);
}

/// Copies into the draft each header of the grader's own that the assignment names but lacks.
void add_stock_headers(const fs::path& draft, const fs::path& folder) {
  for (const auto& exercise : JsonView::load(draft / "assignment.json").items_of("exercises")) {
    for (const auto& given : exercise.items_of("given")) {
      const fs::path name = "given" / fs::path(given.text_or_empty("header")).filename();
      if (const fs::path stock = resource("harness") / name;
          fs::is_regular_file(stock) && !fs::exists(folder / name) && !fs::exists(draft / name)) {
        write_file(draft / name, read_file(stock));
      }
    }
  }
}

/// Records the reference's answers in the draft's cases, and returns a sentence about its score.
std::string record_reference(Assignment& assignment, const fs::path& draft,
                             const Judge::Options& options) {
  SubmissionOutcomes outcomes = record_stand_ins(assignment, options);
  std::erase_if(outcomes.parts, [](const PartOutcomes& each) { return each.part->manual; });
  const SubmissionMark mark = score(outcomes);
  std::set<std::string> done;
  for (const Case& each : assignment.cases) {
    if (done.insert(each.file).second) {
      const fs::path from = fs::exists(draft / each.file) ? draft : assignment.folder;
      write_file(draft / each.file,
                 with_stand_ins(decode_text(read_file(from / each.file)), each.file, assignment));
    }
  }
  return mark.score == mark.max
             ? fmt::format("The reference scores {0} of {0}.\n", mark.max.text())
             : fmt::format("The reference does not score full marks; see `grader verify {}`.\n",
                           assignment.folder.string());
}

std::string without_reference(const Assignment& assignment) {
  const bool has_calls = std::ranges::any_of(
      assignment.exercises, [](const Exercise& each) { return !each.interface.empty(); });
  return has_calls ? "With no --reference, a wrong function also costs the parts whose examples "
                     "call it.\n"
                   : "";
}

/// Returns a warning for each part whose checks would all pass with empty function bodies.
std::string on_weak_parts(const Assignment& assignment) {
  std::string text;
  for (const Part& part : assignment.parts) {
    std::set<bool> kinds;
    for (const Step& step : assignment.checks_of(part)) {
      kinds.insert(step.passes_when_empty);
    }
    if (kinds == std::set{true} && !part.manual) {
      text += fmt::format(
          "An empty body passes every check of {}; add an example that shows a result.\n",
          part.name);
    }
  }
  return text;
}

class ImportCommand : public Subcommand {
 public:
  Description describe() override {
    return {"import",
            "Turn doctests, test data or C++ test suites into an assignment, or update one",
            "grader import statement.md --hidden test-more.txt --reference solution -o exam",
            {{"FILE", &files_, "",
              "Files with doctests, C++ test suites, or folders of inputs and answers"},
             {"-o,--output", &folder_, "DIR", "The assignment's folder", true},
             {"--hidden", &hidden_, "FILE", "A file whose checks are hidden; may be repeated"},
             {"--module", &module_, "NAME",
              "Names the exercise; acts as a leading `from NAME import *`"},
             {"--reference", &reference_, "DIR", "The folder of your solution"},
             {"--given", &given_, "PATH", "Code or data that students get; may be repeated"},
             {"--starter", &starter_, "DIR", "The files that students begin from"},
             {"--flag", &flags_, "FLAG",
              "A suite's compiler flag, as in --flag=-std=c++17; may be repeated"},
             {"--name", &name_, "NAME", "The assignment's name (default: its folder's)"},
             {"--points", &points_, "PART=N", "What a part is worth (default: 1); may be repeated"},
             {"--declare", &declarations_, "TEXT",
              "A signature, such as 'f(xs: list[int]) -> int'; may be repeated"},
             judging_.cache_option(),
             judging_.python_option()}};
  }

  Exit run() override {
    const TempDir draft;
    const auto options = judging_.for_own_code();
    const ImportDraft changes = begin_draft(folder_, draft.path());
    const auto summary = import_tests(draft.path(), options);
    if (!summary) {
      return Exit::bad_input;
    }
    std::string remarks;
    for (const CheckKind* kind : all_check_kinds()) {
      remarks += kind->finish_import(changes, options);
    }
    if (!starter_.empty()) {
      add_starter(changes, starter_, module_);
    }
    remarks += add_leak_rules(changes, options);
    Assignment assignment = load_assignment(folder_, draft.path());
    if (fs::is_directory(draft / "reference")) {
      assignment.reference = draft / "reference";  // It came with a problem package.
    }
    const std::string remark = assignment.reference
                                   ? record_reference(assignment, draft.path(), options)
                                   : without_reference(assignment);
    publish_draft(draft.path(), folder_);
    fmt::print("{}", printable(*summary + on_weak_parts(assignment) + remarks + remark));
    return Exit::done;
  }

 private:
  /// Writes the draft, and returns a summary. Returns nothing if it has printed why it could not.
  std::optional<std::string> import_tests(const fs::path& draft, const RunOptions& options) const {
    const ImportRequest request{.files = {files_.begin(), files_.end()},
                                .hidden = {hidden_.begin(), hidden_.end()},
                                .given = {given_.begin(), given_.end()},
                                .flags = flags_,
                                .points = points_,
                                .declarations = declarations_,
                                .folder = folder_,
                                .reference = reference_,
                                .starter = starter_,
                                .module = module_,
                                .name = name_};
    for (const CheckKind* kind : all_check_kinds()) {
      if (auto summary = kind->import_tests(request, draft, options)) {
        return summary;
      }
    }
    if (!flags_.empty()) {
      throw InputError("--flag",
                       R"(only C++ suites take it; a whole program has "flags" in its JSON)");
    }
    const auto imported = run_importer(importer_arguments(draft), options.python);
    fmt::print(stderr, "{}", printable(imported.err));
    if (!imported.ending.succeeded()) {
      return std::nullopt;
    }
    add_stock_headers(draft, folder_);
    return imported.out;
  }

  std::vector<std::string> importer_arguments(const fs::path& draft) const {
    std::vector<std::string> arguments = {"--output=" + folder_, "--staging=" + draft.string()};
    const auto add = [&](const std::string& option, const std::vector<std::string>& values) {
      for (const auto& value : values) {
        if (!value.empty()) {
          arguments.push_back(fmt::format("{}={}", option, value));
        }
      }
    };
    add("--module", {module_});
    add("--reference", {reference_});
    add("--name", {name_});
    add("--hidden", hidden_);
    add("--given", given_);
    add("--points", points_);
    add("--declare", declarations_);
    for (const Language language : all_languages()) {
      arguments.push_back(fmt::format("--language={},{},{}", language->key, language->name,
                                      join(language->extensions, ",")));
    }
    for (const auto& file : files_) {
      arguments.push_back(file.starts_with('-') ? "./" + file : file);
    }
    return arguments;
  }

  std::vector<std::string> files_;
  std::vector<std::string> hidden_;
  std::vector<std::string> given_;
  std::vector<std::string> points_;
  std::vector<std::string> declarations_;
  std::vector<std::string> flags_;
  std::string folder_;
  std::string starter_;
  std::string module_;
  std::string reference_;
  std::string name_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> import_command() {
  return std::make_unique<ImportCommand>();
}

}  // namespace grader::cli
