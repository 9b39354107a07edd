#include "grader/tools/generate/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::generate {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view heading = "Hidden checks made by `grader generate`";

Json step_json(const GeneratedStep& example, std::ptrdiff_t line) {
  const Step& step = example.step;
  Json json = {{"line", line}, {"source", step.source}};
  const auto add = [&](const char* key, const auto& value) {
    if (!value.empty()) {
      json[key] = value;
    }
  };
  add("want", step.want);
  add("raises", step.raises);
  add("options", step.options);
  add("part", step.part);
  if (step.is_check) {
    json["check"] = true;
  }
  add("group", step.group);
  add("needs", step.needs);
  add("after", step.after);
  json["code"] = parse_json<Json>(example.tree);
  return json;
}

/// A text that tracks the number of its next line.
struct NumberedText {
  std::string text;
  std::ptrdiff_t line = 1;

  void add(std::string_view more) {
    text += more;
    line += std::ranges::count(more, '\n');
  }
};

Json case_json(const Batch& batch, NumberedText& page) {
  page.add(fmt::format("\n## {}\n\n", printable_line(batch.part->name)));
  Json steps = Json::array();
  bool was_long = true;  // Inputs of one example each need no blank line between them.
  for (const GeneratedStep& example : batch.examples) {
    const bool is_long = &example != &batch.examples.back() && !(&example + 1)->is_first;
    if (example.is_first && (std::exchange(was_long, is_long) || is_long)) {
      page.add("\n");
    }
    steps.push_back(step_json(example, page.line));
    const Step& step = example.step;
    page.add(fmt::format(">>> {}{}{}{}{}\n{}", step.source,
                         step.group.empty() ? "" : "  # grader: group=", step.group,
                         step.options.empty() ? "" : "  # doctest: +", join(step.options, ", +"),
                         probing::doctest_output(step)));
  }
  Json json = {{"name", batch.part->name}};
  if (!batch.modules.empty()) {
    json["modules"] = batch.modules;
  }
  json["steps"] = std::move(steps);
  return json;
}

/// A short hash of each part's `generate` setting, ignoring its JSON layout.
std::map<std::string, std::string> recipe_hashes(const Assignment& assignment) {
  std::map<std::string, std::string> hashes;
  for (const JsonView& part :
       JsonView::load(assignment.folder / "assignment.json").items_of("parts")) {
    if (const auto recipe = part.find("generate")) {
      hashes[part.at("name").text()] = sha256(recipe->raw().dump()).substr(0, 12);
    }
  }
  return hashes;
}

void refuse_teachers_files(const fs::path& folder) {
  const auto is_ours = [&](std::string_view name) {
    const fs::path file = folder / name;
    return name == text_name ? decode_text(read_file(file)).starts_with(heading)
                             : JsonView::load(file).flag("generated");
  };
  for (const char* name : {case_file_name, text_name}) {
    if (fs::exists(folder / name) && !is_ours(name)) {
      throw InputError(folder / name,
                       "`grader generate` did not write this, and would replace it; "
                       "give it another name");
    }
  }
}

}  // namespace

void write_draft(const Assignment& assignment, const std::vector<Batch>& batches,
                 const fs::path& draft) {
  refuse_teachers_files(assignment.folder);
  NumberedText page;
  page.add(
      fmt::format("{}, with the reference's answers. This copy is for\nreading. To change them, "
                  "change a part's limits and generate again.\n",
                  heading));
  Json cases = Json::array();
  for (const Batch& batch : batches) {
    if (!batch.examples.empty()) {
      cases.push_back(case_json(batch, page));
    }
  }
  write_file(draft / text_name, page.text);
  write_file(draft / case_file_name, json_text({{"format", 1},
                                                {"source", text_name},
                                                {"generated", true},
                                                {"recipes", recipe_hashes(assignment)},
                                                {"cases", cases}}));

  Json settings = load_ordered_json(assignment.folder / "assignment.json");
  Json& listed = settings.at("cases");
  if (std::ranges::none_of(listed,
                           [](const Json& each) { return each.at("file") == case_file_name; })) {
    listed.push_back({{"file", case_file_name}, {"hidden", true}});
    write_file(draft / "assignment.json", json_text(settings));
  }
}

std::optional<std::string> staleness_of(const Assignment& assignment) {
  const auto generated = std::ranges::find_if(assignment.cases, &Case::is_generated);
  if (generated == assignment.cases.end()) {
    return std::nullopt;
  }
  const fs::path file = assignment.folder / generated->file;
  const auto then = JsonView::load(file).find("recipes");
  auto now = recipe_hashes(assignment);
  std::vector<std::string> changed;
  for (const Part& part : assignment.parts) {
    if (then && then->text_or_empty(part.name) != now[part.name]) {
      changed.push_back(part.name);
    }
  }
  if (changed.empty()) {
    return std::nullopt;
  }
  return printable_line(
      fmt::format("{} was made before \"generate\" changed for {}; run grader generate",
                  file.string(), join(changed, ", ")));
}

std::optional<std::string> dropped_inputs_of(const Assignment& assignment) {
  std::vector<std::string> parts;
  for (const Part& part : assignment.parts) {
    if (part.has_dropped_inputs) {
      parts.push_back(part.name);
    }
  }
  if (parts.empty()) {
    return std::nullopt;
  }
  return printable_line(
      fmt::format("{} has inputs that the examples and limits of {} do not allow, so they are left "
                  "out; run grader generate to replace them",
                  (assignment.folder / case_file_name).string(), join(parts, ", ")));
}

}  // namespace grader::generate
