#include "grader/assignment/suite.hpp"

#include <algorithm>

#include "grader/assignment/fields.hpp"

namespace grader {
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

}  // namespace

std::vector<fs::path> Suite::data_files() const {
  std::vector<fs::path> paths = paths_of(code);
  std::ranges::copy(paths_of(data), std::back_inserter(paths));
  return paths;
}

std::shared_ptr<const SuiteSettings> read_suite_settings(const JsonView& field,
                                                         const AssignmentFiles& files) {
  field.allow_keys({"flags", "sources"});
  const auto flags = field.find("flags");
  return std::make_shared<const SuiteSettings>(
      SuiteSettings{.flags = flags ? read_flags(*flags) : std::vector<std::string>(),
                    .sources = read_code_files(field.items_of("sources"), files)});
}

std::shared_ptr<const Suite> read_suite(const JsonView& field, const AssignmentFiles& files) {
  field.allow_keys({"framework", "code", "data"});
  Suite suite{.framework = field.at("framework").text(),
              .code = read_code_files(field.at("code").items(), files)};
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

std::shared_ptr<const SuiteTest> read_suite_test(const JsonView& field,
                                                 std::shared_ptr<const Suite> suite) {
  field.allow_keys({"no_leaks", "cpu_seconds"});
  SuiteTest test{.suite = std::move(suite), .no_leaks = field.flag("no_leaks")};
  if (const auto seconds = field.find("cpu_seconds")) {
    test.cpu = read_cpu_limit(*seconds);
  }
  return std::make_shared<const SuiteTest>(std::move(test));
}

}  // namespace grader
