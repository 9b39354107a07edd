#include "grader/checks/suite/format.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/assignment/fields.hpp"
#include "grader/checks/suite/frameworks.hpp"
#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

std::vector<GivenFile> read_code_files(const std::vector<JsonView>& items,
                                       const AssignmentFiles& files) {
  std::vector<GivenFile> code;
  for (const JsonView& item : items) {
    const fs::path path = read_file_path(item, files);
    code.push_back({path.filename(), path});
  }
  return code;
}

std::shared_ptr<const Suite> read_suite(const JsonView& field, const AssignmentFiles& files) {
  field.allow_keys({"framework", "code", "data", "helpers", "opens_framework"});
  Suite suite{.framework = field.at("framework").text(),
              .code = read_code_files(field.at("code").items(), files),
              .opens_framework = field.flag("opens_framework")};
  for (const JsonView& item : field.items_of("helpers")) {
    suite.helpers.insert(item.text());
  }
  if (framework_with_key(suite.framework) == nullptr) {
    std::vector<std::string> keys;
    std::ranges::transform(all_frameworks(), std::back_inserter(keys), &Framework::key);
    field.at("framework").fail("the frameworks are " + join(keys, ", "));
  }
  if (suite.code.empty()) {
    field.at("code").fail("the list must start with the file of tests");
  }
  for (const JsonView& item : field.items_of("data")) {
    item.allow_keys({"name", "file"});
    const fs::path name = fs::path(item.at("name").text()).lexically_normal();
    if (name.is_absolute() || !name.has_filename() || name.filename() == "..") {
      item.at("name").fail("a data file is named by the relative path with which a test opens it");
    }
    suite.data.push_back({name, read_file_path(item.at("file"), files)});
  }
  return std::make_shared<const Suite>(std::move(suite));
}

class SuiteFormat : public CheckFormat {
 public:
  SuiteFormat() : CheckFormat({"suite", "suite", "test"}) {}

  void read_exercise(const JsonView& whole, const AssignmentFiles& files,
                     const Assignment& /*so_far*/, Exercise& exercise) const override {
    if (exercise.files.empty()) {
      whole.fail(R"(an exercise with a "suite" lists the "files" that students hand in)");
    }
    const JsonView field = whole.at("suite");
    field.allow_keys({"flags", "sources"});
    const auto flags = field.find("flags");
    SuiteSettings settings{.flags = flags ? read_flags(*flags) : std::vector<std::string>(),
                           .sources = read_code_files(field.items_of("sources"), files)};
    exercise.needs_listed_files = true;
    exercise.supplied_headers = framework_copies();
    exercise.allowed_languages = {Language()};
    exercise.data_files = paths_of(settings.sources);
    exercise.settings = std::make_shared<const SuiteSettings>(std::move(settings));
  }

  std::shared_ptr<StandaloneCheck> read_step(const JsonView& step, const JsonView& its_case,
                                             const StandaloneCheck* previous,
                                             const AssignmentFiles& files) const override {
    const JsonView field = step.at("test");
    field.allow_keys({"tags", "no_leaks", "cpu_seconds"});
    auto test = std::make_shared<SuiteTest>();
    test->suite = previous != nullptr ? static_cast<const SuiteTest*>(previous)->suite
                                      : read_suite(its_case.at("suite"), files);
    test->no_leaks = field.flag("no_leaks");
    if (const auto seconds = field.find("cpu_seconds")) {
      test->cpu = read_cpu_limit(*seconds);
    }
    test->data_files = paths_of(test->suite->code);
    std::ranges::copy(paths_of(test->suite->data), std::back_inserter(test->data_files));
    test->code = test->data_files.front();

    // GoogleTest names a test `Instances/Suite/Type.Test`.
    const std::string name = step.at("source").text();
    for (const auto scope : split(std::string_view(name).substr(0, name.rfind('.')), '/')) {
      test->scopes.emplace_back(scope);
    }
    return test;
  }

  nlohmann::ordered_json pack_exercise(const nlohmann::ordered_json& settings,
                                       const Packing& /*packing*/) const override {
    return settings;  // Its sources are in given/, which is packed anyway.
  }

  nlohmann::ordered_json pack_step(const Step& step, const nlohmann::ordered_json& settings,
                                   const Packing& packing) const override {
    for (const fs::path& file : step.standalone->data_files) {
      packing.copy(file.lexically_relative(fs::absolute(packing.assignment.folder)), file);
    }
    return settings;
  }
};

}  // namespace

const CheckFormat& suite_format() {
  static const SuiteFormat format;
  return format;
}

const SuiteSettings& settings_of(const Exercise& exercise) {
  return *static_cast<const SuiteSettings*>(exercise.settings.get());
}

const SuiteTest* test_of(const Step& step) {
  return step.standalone && step.standalone->format == &suite_format()
             ? static_cast<const SuiteTest*>(step.standalone.get())
             : nullptr;
}

}  // namespace grader::suites
