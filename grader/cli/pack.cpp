#include <fmt/format.h>

#include "grader/cli/delivery.hpp"
#include "grader/cli/judging.hpp"
#include "grader/loading/load.hpp"
#include "grader/output/exports/export.hpp"
#include "grader/tools/selfcheck/draft.hpp"
#include "grader/tools/selfcheck/pack.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

std::string language_keys(std::string_view separator) {
  std::vector<std::string> keys;
  for (const Language language : all_languages()) {
    keys.push_back(language->key);
  }
  return join(keys, separator);
}

std::optional<Language> language_named(const std::string& name) {
  const auto language = language_with_key(name);
  if (!language && !name.empty()) {
    throw InputError(fmt::format("--language: \"{}\" is not one of {}", name, language_keys(", ")));
  }
  return language;
}

void list(std::string_view label, const std::vector<fs::path>& files) {
  if (!files.empty()) {
    fmt::print("  {:<9} {}\n", label, printable_line(join({files.begin(), files.end()}, ", ")));
  }
}

class Pack : public Subcommand {
 public:
  Description describe() override {
    return {"pack",
            "Make the folder that students get: statement, starter files and public checks",
            "grader pack exam -o handout",
            {assignment_argument(assignment_),
             {"-o,--output", &output_, "DIR",
              "The folder to make, or to bring up to date; for Gradescope, the zip", true},
             {"--for", &audience_, "students|gradescope",
              "With gradescope, make an autograder, hidden checks and all (default: students)"},
             {"--language", &language_, language_keys("|"),
              "The starter files' language (default: the reference's)"},
             {"--with", &extras_, "FILE",
              "Another file for students, or a script for Gradescope's set-up; may be repeated"},
             {"--with-validators", &with_validators_, "",
              "Give students the output validators, which may show how to solve the problem"},
             visibility_option(export_),
             judging_.cache_option(),
             judging_.python_option()}};
  }

  Exit run() override {
    if (audience_ == "gradescope") {
      pack_for_gradescope();
    } else if (audience_ == "students") {
      pack_for_students();
    } else {
      throw InputError(fmt::format("--for: \"{}\" is neither students nor gradescope", audience_));
    }
    return Exit::done;
  }

 private:
  void pack_for_gradescope() const {
    if (!language_.empty() || with_validators_) {
      throw InputError("--language and --with-validators do not apply to --for gradescope");
    }
    const fs::path zip = fs::path(output_).extension() == ".zip"
                             ? fs::path(output_)
                             : fs::path(output_) / "autograder.zip";
    // The zip holds the hidden checks, so it must not go in the folder that students get.
    if (fs::exists(zip.parent_path() / selfcheck::manifest_name)) {
      throw InputError(zip.parent_path(), "this is the students' pack; give -o another place");
    }
    deliver(exports::gradescope_autograder(load_assignment(assignment_),
                                           {extras_.begin(), extras_.end()}, export_),
            zip, export_);
  }

  void pack_for_students() const {
    if (!export_.visibility.empty()) {
      throw InputError("--visibility applies only to --for gradescope");
    }
    const auto packed = selfcheck::pack(load_assignment(assignment_), output_,
                                        {.language = language_named(language_),
                                         .extras = {extras_.begin(), extras_.end()},
                                         .with_validators = with_validators_,
                                         .judging = judging_.for_own_code()});
    for (const std::string& warning : packed.warnings) {
      fmt::print(stderr, "warning: {}\n", printable_line(warning));
    }
    fmt::print("Packed {}\n", printable_line(output_));
    list("statement", packed.texts);
    list("tests", packed.suites);
    list("starters", packed.starters);
    list("given", packed.given);
    fmt::print("  checks    {} public; {} left out\n", packed.checks, packed.checks_left_out);
  }

  std::string assignment_;
  std::string audience_ = "students";
  std::string output_;
  std::string language_;
  std::vector<std::string> extras_;
  bool with_validators_ = false;
  exports::Options export_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> pack_command() {
  return std::make_unique<Pack>();
}

}  // namespace grader::cli
