#include "grader/assignment/whole_program.hpp"

#include <algorithm>
#include <set>

#include "grader/assignment/fields.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// Returns the keys in sorted order.
std::vector<std::string> language_keys(bool only_compiled = false) {
  std::set<std::string> keys;
  for (const Language language : all_languages()) {
    if (language->is_compiled || !only_compiled) {
      keys.insert(language->key);
    }
  }
  return {keys.begin(), keys.end()};
}

Language read_language(const JsonView& field) {
  const auto language = language_with_key(field.text());
  if (!language) {
    field.fail("the languages are \"" + join(language_keys(), "\", \"") + "\"");
  }
  return *language;
}

/// Reads an object with a value for some of the languages.
template <class Value, class Read>
std::map<Language, Value> read_by_language(const std::optional<JsonView>& field,
                                           const std::vector<std::string>& keys, Read read) {
  std::map<Language, Value> values;
  if (field) {
    field->allow_keys(keys);
    for (const Language language : all_languages()) {
      if (const auto value = field->find(language->key)) {
        values[language] = read(*value);
      }
    }
  }
  return values;
}

std::vector<GivenFile> read_validator(const JsonView& field, const AssignmentFiles& files) {
  auto found = files_at(read_path(field, files));
  if (std::ranges::none_of(
          found, [](const GivenFile& file) { return language_of_source(file.name).has_value(); })) {
    field.fail("a validator is a source file in C, C++ or Python, or a folder of them");
  }
  return found;
}

WholeProgram::Compare read_compare(const JsonView& field) {
  if (field.text() != "lines" && field.text() != "tokens") {
    field.fail(R"(output is compared by "lines" or by "tokens")");
  }
  return field.text() == "lines" ? WholeProgram::Compare::lines : WholeProgram::Compare::tokens;
}

}  // namespace

std::shared_ptr<const WholeProgram> read_whole_program(const JsonView& field,
                                                       const AssignmentFiles& files,
                                                       const RunLimits& limits) {
  field.allow_keys({"compare", "validator", "validator_seconds", "options", "languages", "flags",
                    "included", "limits"});
  WholeProgram program{.options = field.texts_of("options"),
                       .flags = read_by_language<std::vector<std::string>>(
                           field.find("flags"), language_keys(true), read_flags),
                       .included = read_by_language<std::vector<GivenFile>>(
                           field.find("included"), language_keys(),
                           [&](const JsonView& path) { return files_at(read_path(path, files)); }),
                       .limits = limits};
  if (const auto compare = field.find("compare")) {
    program.compare = read_compare(*compare);
  }
  if (const auto validator = field.find("validator")) {
    program.validator = read_validator(*validator, files);
  }
  if (const auto seconds = field.find("validator_seconds")) {
    program.validator_time = std::chrono::seconds(seconds->integer(1, 3600));
  }
  for (const auto& language : field.items_of("languages")) {
    program.languages.push_back(read_language(language));
  }
  if (const auto own = field.find("limits")) {
    program.limits = read_limits(*own, limits);
  }
  return std::make_shared<const WholeProgram>(std::move(program));
}

std::shared_ptr<const IoTest> read_trial(const JsonView& field, const AssignmentFiles& files) {
  field.allow_keys({"input", "answer", "arguments", "options", "files"});
  IoTest trial{.input = read_file_path(field.at("input"), files),
               .answer = read_file_path(field.at("answer"), files),
               .arguments = field.texts_of("arguments"),
               .options = field.texts_of("options")};
  if (const auto folder = field.find("files")) {
    trial.files = files_at(read_path(*folder, files));
  }
  return std::make_shared<const IoTest>(std::move(trial));
}

std::vector<fs::path> WholeProgram::data_files() const {
  std::vector<fs::path> paths = paths_of(validator);
  for (const auto& [language, files] : included) {
    std::ranges::copy(paths_of(files), std::back_inserter(paths));
  }
  return paths;
}

std::vector<fs::path> IoTest::data_files() const {
  std::vector<fs::path> paths = paths_of(files);
  paths.insert(paths.end(), {input, answer});
  return paths;
}

}  // namespace grader
