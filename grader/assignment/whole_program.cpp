#include "grader/assignment/whole_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/assignment/fields.hpp"
#include "grader/util/hash.hpp"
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

std::vector<std::string> read_flags(const JsonView& field) {
  std::vector<std::string> flags;
  for (const auto& flag : field.items()) {
    if (!flags.emplace_back(flag.text()).starts_with('-')) {
      flag.fail(R"(each flag is one string that starts with a dash, such as "-DLOCAL")");
    }
  }
  return flags;
}

/// Accepts only paths in the assignment's folder: no other is sure to be hidden from student code.
fs::path read_path(const JsonView& field, const AssignmentFiles& files) {
  const fs::path name = fs::path(field.text()).lexically_normal();
  if (name.empty() || name.is_absolute() || *name.begin() == ".." || name == ".") {
    field.fail(fmt::format("\"{}\" is not a path inside the assignment's folder", field.text()));
  }
  if (!fs::exists(files.locate(name))) {
    field.fail(fmt::format("{} does not exist", (files.folder / name).string()));
  }
  return fs::absolute(files.locate(name));
}

fs::path read_file_path(const JsonView& field, const AssignmentFiles& files) {
  fs::path path = read_path(field, files);
  if (!fs::is_regular_file(path)) {
    field.fail(fmt::format("{} is not a file", (files.folder / field.text()).string()));
  }
  return path;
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

std::string hash_of(const std::vector<GivenFile>& files) {
  std::vector<std::string> facts;
  for (const auto& [name, path] : files) {
    facts.insert(facts.end(), {name, sha256_of_files({path})});
  }
  return sha256_of_all(facts);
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
                       .definition = field.raw().dump(),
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

std::string fingerprint(const WholeProgram& program) {
  std::vector<std::string> facts = {program.definition, hash_of(program.validator)};
  for (const auto& [language, files] : program.included) {
    facts.push_back(hash_of(files));
  }
  return sha256_of_all(facts);
}

std::string fingerprint(const IoTest& trial) {
  return sha256_of_all({hash_of({{"input", trial.input}, {"answer", trial.answer}}),
                        sha256_of_all(trial.arguments), sha256_of_all(trial.options),
                        hash_of(trial.files)});
}

std::vector<GivenFile> files_at(const fs::path& path) {
  if (!fs::is_directory(path)) {
    return {{path.filename(), path}};
  }
  std::vector<GivenFile> found;
  for (const auto& entry : list_folder(path)) {
    if (entry.filename().string().starts_with('.')) {
      continue;
    }
    if (fs::is_regular_file(entry)) {
      found.push_back({entry.filename(), entry});
    } else if (fs::is_directory(fs::symlink_status(entry))) {
      for (const auto& [name, inner] : files_at(entry)) {
        found.push_back({entry.filename() / name, inner});
      }
    }
  }
  return found;
}

}  // namespace grader
