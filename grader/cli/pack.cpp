#include "grader/selfcheck/pack.hpp"

#include <fmt/core.h>

#include <map>

#include "grader/assignment/load.hpp"
#include "grader/cli/judging.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

std::optional<Language> language_named(const std::string& name) {
  static const std::map<std::string, std::optional<Language>> languages = {
      {"", std::nullopt}, {"cpp", Language::cpp}, {"c", Language::c}, {"python", Language::python}};
  if (!languages.contains(name)) {
    throw InputError(fmt::format("--language: \"{}\" is not one of cpp, python and c", name));
  }
  return languages.at(name);
}

void list(std::string_view label, const std::vector<fs::path>& files) {
  if (!files.empty()) {
    fmt::print("  {:<9} {}\n", label, printable_line(join({files.begin(), files.end()}, ", ")));
  }
}

class Pack : public Command {
 public:
  Description describe() override {
    return {"pack",
            "Make the folder that students get: statement, starter files and public checks",
            "grader pack exam -o handout",
            {assignment_argument(assignment_),
             {"-o,--output", &output_, "DIR", "The folder to make, or to bring up to date", true},
             {"--language", &language_, "cpp|python|c",
              "The starter files' language (default: the reference's)"},
             {"--with", &extras_, "FILE", "Another file for students; may be repeated"},
             {"--with-validators", &with_validators_, "",
              "Give students the output validators, which may show how to solve the problem"},
             judging_.cache_option(),
             judging_.python_option()}};
  }

  Exit run() override {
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
    list("starters", packed.starters);
    list("given", packed.given);
    fmt::print("  checks    {} public; {} left out\n", packed.checks, packed.checks_left_out);
    return Exit::done;
  }

 private:
  std::string assignment_;
  std::string output_;
  std::string language_;
  std::vector<std::string> extras_;
  bool with_validators_ = false;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Command> pack_command() {
  return std::make_unique<Pack>();
}

}  // namespace grader::cli
