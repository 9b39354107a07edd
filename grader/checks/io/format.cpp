#include "grader/checks/io/format.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "grader/assignment/fields.hpp"
#include "grader/util/text.hpp"

namespace grader::programs {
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

WholeProgram::CompareBy read_compare(const JsonView& field) {
  if (field.text() != "lines" && field.text() != "tokens") {
    field.fail(R"(output is compared by "lines" or by "tokens")");
  }
  return field.text() == "lines" ? WholeProgram::CompareBy::lines : WholeProgram::CompareBy::tokens;
}

using Json = nlohmann::ordered_json;

/// Copies a file or a folder of the assignment beneath `place`, and points `field` at the copy.
void pack_under(const fs::path& place, Json& field, const Packing& packing) {
  const fs::path original = packing.assignment.folder / field.get<std::string>();
  const fs::path copy = (place / field.get<std::string>()).lexically_normal();
  for (const auto& [name, path] : files_at(original)) {
    packing.copy(fs::is_directory(original) ? copy / name : copy, path);
  }
  field = copy.string();
}

class IoFormat : public CheckFormat {
 public:
  IoFormat() : CheckFormat({.of_exercise = "program", .of_step = "trial"}) {}

  void read_exercise(const JsonView& whole, const AssignmentFiles& files, const Assignment& so_far,
                     Exercise& exercise) const override {
    const JsonView field = whole.at("program");
    field.allow_keys({"compare", "validator", "validator_seconds", "options", "languages", "flags",
                      "included", "limits"});
    WholeProgram program{.options = field.texts_of("options"), .limits = so_far.limits};
    exercise.flags = read_by_language<std::vector<std::string>>(field.find("flags"),
                                                                language_keys(true), read_flags);
    exercise.included = read_by_language<std::vector<GivenFile>>(
        field.find("included"), language_keys(),
        [&](const JsonView& path) { return files_at(read_path(path, files)); });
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
      exercise.allowed_languages.push_back(read_language(language));
    }
    if (const auto own = field.find("limits")) {
      program.limits = read_limits(*own, so_far.limits);
    }
    exercise.is_whole_program = true;
    exercise.has_secret_code = !program.validator.empty();
    exercise.data_files = paths_of(program.validator);
    for (const auto& [language, included] : exercise.included) {
      std::ranges::copy(paths_of(included), std::back_inserter(exercise.data_files));
    }
    exercise.settings = std::make_shared<const WholeProgram>(std::move(program));
  }

  std::shared_ptr<StandaloneCheck> read_step(const JsonView& step, const JsonView& /*its_case*/,
                                             const StandaloneCheck* /*previous*/,
                                             const AssignmentFiles& files) const override {
    const JsonView field = step.at("trial");
    field.allow_keys({"input", "answer", "arguments", "options", "files"});
    auto trial = std::make_shared<IoTest>();
    trial->input = read_file_path(field.at("input"), files);
    trial->answer = read_file_path(field.at("answer"), files);
    trial->arguments = field.texts_of("arguments");
    trial->options = field.texts_of("options");
    if (const auto folder = field.find("files")) {
      trial->files = files_at(read_path(*folder, files));
    }
    trial->data_files = paths_of(trial->files);
    trial->data_files.insert(trial->data_files.end(), {trial->input, trial->answer});
    return trial;
  }

  Json pack_exercise(const Json& settings, const Packing& packing) const override {
    const fs::path place = ".grader/code";
    Json program = Json::object();
    const auto keep = [&](std::initializer_list<const char*> keys) {
      for (const char* key : keys) {
        if (settings.contains(key)) {
          program[key] = settings.at(key);
        }
      }
    };
    keep({"compare", "languages", "flags", "included", "limits"});
    if (packing.with_secret_code) {
      keep({"validator", "validator_seconds", "options"});
    }
    if (program.contains("validator")) {
      pack_under(place, program["validator"], packing);
    }
    if (program.contains("included")) {
      for (Json& folder : program["included"]) {
        pack_under(place, folder, packing);
      }
    }
    return program;
  }

  Json pack_step(const Step& step, const Json& settings, const Packing& packing) const override {
    Json trial = settings;
    if (trial_of(step)->files.empty()) {
      trial.erase("files");
    }
    for (const char* key : {"input", "answer", "files"}) {
      if (trial.contains(key)) {
        pack_under("checks", trial[key], packing);
      }
    }
    return trial;
  }
};

}  // namespace

const CheckFormat& io_format() {
  static const IoFormat format;
  return format;
}

const WholeProgram* program_of(const Exercise& exercise) {
  return exercise.format == &io_format() ? static_cast<const WholeProgram*>(exercise.settings.get())
                                         : nullptr;
}

const IoTest* trial_of(const Step& step) {
  return step.standalone && step.standalone->format == &io_format()
             ? static_cast<const IoTest*>(step.standalone.get())
             : nullptr;
}

}  // namespace grader::programs
