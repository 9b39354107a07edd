#include "grader/checks/suite/suite.hpp"

#include <algorithm>

#include "grader/checks/suite/built_suite.hpp"
#include "grader/checks/suite/import/import.hpp"
#include "grader/checks/suite/part_run.hpp"

namespace grader {
namespace suites {
namespace {

/// The cases that hold the exercise's suites, and that this run needs.
std::vector<const Case*> cases_of(const Exercise& exercise, const Tools& tools) {
  const Assignment& assignment = tools.assignment();
  const auto is_wanted = [&](const Step& step) {
    return step.is_check && assignment.find_part(step.part)->exercise == exercise.name &&
           !(tools.options().public_only && step.hidden);
  };
  std::vector<const Case*> cases;
  for (const Case& each : assignment.cases) {
    if (std::ranges::any_of(each.steps, is_wanted)) {
      cases.push_back(&each);
    }
  }
  return cases;
}

class SuiteChecks : public CheckKind {
 public:
  const CheckFormat* format() const override { return &suite_format(); }

  std::optional<std::string> import_tests(const ImportRequest& request, const fs::path& draft,
                                          const RunOptions& options) const override {
    if (std::ranges::none_of(request.files, is_compiled_code) &&
        std::ranges::none_of(request.hidden, is_compiled_code)) {
      return std::nullopt;
    }
    return import_suites(request, draft, options);
  }

  std::vector<std::string> packages(const Assignment& assignment) const override {
    std::set<std::string> names;
    for (const Case& each : assignment.cases) {
      if (const SuiteTest* test = each.steps.empty() ? nullptr : test_of(each.steps.front())) {
        names.insert(framework_with_key(test->suite->framework)->package);
      }
    }
    return {names.begin(), names.end()};
  }

  void require(const Exercise& exercise, Tools& tools) const override {
    for (const Case* each : cases_of(exercise, tools)) {
      tools.get<SuiteBuilder>().framework_of(*test_of(each->steps.front())->suite, exercise);
    }
  }

  std::shared_ptr<const Artifact> build(const Artifact& common, Tools& tools) const override {
    auto built = std::make_shared<BuiltSuites>(common);
    for (const Case* each : cases_of(*common.exercise, tools)) {
      const BuiltSuite& suite = built->add(*each, tools);
      const SuiteProgram& executable = suite.first_build();
      if (!tools.assignment().partial_compile && !executable.program) {
        built->failure = {Verdict::compile_error, suite.wording().of(executable.errors.front())};
        break;
      }
      for (const Diagnostic& error : executable.errors) {
        const Message told = suite.wording().of(error);
        if (executable.program && suite.wording().is_students_own(error) &&
            std::ranges::count(built->notes, told) == 0) {
          built->notes.insert(built->notes.end(), {told, {"note.was_set_aside", told.blanks}});
        }
      }
    }
    return built;
  }

  std::shared_ptr<const Artifact> adopt(const Artifact& common, const std::string& /*bytes*/,
                                        Tools& /*tools*/) const override {
    auto refused = std::make_shared<Artifact>(common);
    refused->failure = {Verdict::missing, {"trial.language", {{"languages", Language()->name}}}};
    return refused;
  }

  void run(const RunContext& context, const std::vector<const Part*>& parts,
           SubmissionOutcomes& all) const override {
    for (const Part* part : parts) {
      all.of(*part) = run_suite_part(context, *part);
    }
  }
};

}  // namespace
}  // namespace suites

const CheckKind& suite_checks() {
  static const suites::SuiteChecks kind;
  return kind;
}

}  // namespace grader
